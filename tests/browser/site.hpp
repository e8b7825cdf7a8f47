#pragma once

#include <functional>
#include <map>
#include <string>

#include "base/error.hpp"
#include "browser/http_server.hpp"
#include "browser/tab.hpp"

namespace framescope::browser {

/// One browser for all the tests that leave it in good health.
inline Browser& sharedBrowser() {
  static Browser browser({.adapter = AdapterChoice::Software, .quiet = true});
  return browser;
}

/// Serves text by path: scripts end in .js, and the rest is HTML.
inline HttpServer::Handler siteOf(std::map<std::string, std::string> files,
                                  std::map<std::string, std::string> headers = {}) {
  return [files = std::move(files), headers = std::move(headers)](const HttpRequest& request) -> HttpResponse {
    if (!files.contains(request.path)) return {.status = 404, .body = "not found"};
    return {200, request.path.ends_with(".js") ? "text/javascript" : "text/html", files.at(request.path), headers};
  };
}

/// "STATUS: message" of the Error that `work` throws.
inline std::string failureOf(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    return fmt::format("{}: {}", static_cast<int>(error.status()), error.what());
  }
  return "no failure";
}

}  // namespace framescope::browser
