#include "serve/question.hpp"

#include <cmath>

#include "base/error.hpp"
#include "base/json.hpp"
#include "browser/url.hpp"

namespace framescope::serve {

Question::Question(const browser::HttpRequest& request)
    : values_(browser::parseQuery(request.query)), body_(request.body) {}

std::string Question::text(const std::string& name) const { return has(name) ? values_.at(name) : ""; }

double Question::number(const std::string& name, double fallback) const {
  if (!has(name)) return fallback;
  const Json value = Json::parse(text(name), nullptr, false);
  if (!value.is_number()) throw inputError("{} must be a number, not '{}'", name, text(name));
  return value.get<double>();
}

uint64_t Question::whole(const std::string& name, uint64_t most) const {
  const double value = number(name, 0);
  if (value < 0 || value > static_cast<double>(most) || value != std::floor(value))
    throw inputError("{} must be a whole number from 0 to {}, not {}", name, most, text(name));
  return static_cast<uint64_t>(value);
}

Answer jsonTextAnswer(std::string text, int status) {
  return {.status = status, .contentType = "application/json", .body = std::move(text)};
}

Answer bytesAnswer(ByteView bytes, std::string contentType) {
  return {.contentType = std::move(contentType), .body = std::string(asText(bytes))};
}

}  // namespace framescope::serve
