#pragma once

#include <map>
#include <string>

#include "base/bytes.hpp"
#include "browser/http_server.hpp"
#include "results/results.hpp"

namespace framescope::serve {

using Answer = browser::HttpResponse;

/// A request's parameters. One that is missing where it is needed, or malformed, throws Error(BadInput).
class Question {
 public:
  explicit Question(const browser::HttpRequest& request);

  bool has(const std::string& name) const { return values_.contains(name); }
  /// Empty if it is missing.
  std::string text(const std::string& name) const;
  /// These two give 0 if it is missing.
  uint64_t whole(const std::string& name, uint64_t most = uint64_t{1} << 53) const;
  uint32_t id(const std::string& name) const { return static_cast<uint32_t>(whole(name, UINT32_MAX)); }
  double number(const std::string& name, double fallback) const;
  const std::string& body() const { return body_; }

 private:
  std::map<std::string, std::string> values_;
  const std::string& body_;
};

Answer jsonTextAnswer(std::string text, int status = 200);

template <typename Result>
Answer jsonAnswer(const Result& result, int status = 200) {
  return jsonTextAnswer(jsonText(result), status);
}

Answer bytesAnswer(ByteView bytes, std::string contentType = "application/octet-stream");

}  // namespace framescope::serve
