#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

namespace framescope::browser {

struct HttpRequest {
  std::string method;
  /// Percent-decoded, starting with a slash.
  std::string path;
  /// After the question mark, as sent.
  std::string query;
  /// By lower-case name.
  std::map<std::string, std::string> headers;
  std::string body;
};

struct HttpResponse {
  int status = 200;
  std::string contentType = "text/plain; charset=utf-8";
  std::string body;
  std::map<std::string, std::string> headers;
  /// If set, the body is `fileSize` bytes of this file from `fileOffset`, sent in pieces.
  std::filesystem::path file;
  uint64_t fileOffset = 0;
  uint64_t fileSize = 0;
};

/// Serves 127.0.0.1 from its own thread. A request for another Host, or from another origin, gets 403.
class HttpServer {
 public:
  /// Runs on the server's thread, for one request at a time. What it throws becomes status 500.
  using Handler = std::function<HttpResponse(const HttpRequest&)>;

  /// Port 0 is any free one.
  explicit HttpServer(Handler handler, uint16_t port = 0);
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;
  ~HttpServer();

  uint16_t port() const;
  /// "http://127.0.0.1:PORT"
  std::string origin() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace framescope::browser
