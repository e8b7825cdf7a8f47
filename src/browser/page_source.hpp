#pragma once

#include <functional>
#include <memory>
#include <string>

#include "browser/http_server.hpp"

namespace framescope::browser {

/// Gives the file to serve in place of one of a local page's. The server's thread calls it.
using FileSwap = std::function<std::filesystem::path(const std::filesystem::path&)>;

/// The PAGE of the command line: a URL (`localhost:5173` is one), or a local .html file or folder, with an optional
/// ?query, which is served on loopback while this object lives.
class PageSource {
 public:
  /// Throws Error(BadInput) if it is none of these. Make it before the Browser, so that a typo fails at once.
  explicit PageSource(const std::string& page, FileSwap swap = {});

  const std::string& url() const { return url_; }
  bool local() const { return server_ != nullptr; }
  /// That of a local page, or empty.
  const std::filesystem::path& folder() const { return folder_; }

 private:
  std::unique_ptr<HttpServer> server_;
  std::string url_;
  std::filesystem::path folder_;
};

}  // namespace framescope::browser
