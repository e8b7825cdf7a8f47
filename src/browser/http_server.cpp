#include "browser/http_server.hpp"

#include <algorithm>
#include <fstream>
#include <optional>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>

#include "base/error.hpp"
#include "base/process.hpp"
#include "base/thread.hpp"
#include "browser/url.hpp"

namespace framescope::browser {

namespace {

namespace http = boost::beast::http;
using boost::asio::ip::tcp;
using boost::system::error_code;

constexpr uint64_t kMaxRequestBody = 64 << 20;
constexpr uint64_t kFilePiece = 1 << 20;

HttpRequest toRequest(http::request<http::string_body>& message) {
  const std::string target(message.target());
  const size_t mark = std::min(target.find('?'), target.size());
  HttpRequest request{.method = std::string(message.method_string()),
                      .path = percentDecode(target.substr(0, mark)),
                      .query = target.substr(std::min(mark + 1, target.size())),
                      .body = std::move(message.body())};
  for (const auto& field : message) {
    std::string name(field.name_string());
    std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::tolower(letter); });
    request.headers[name] = std::string(field.value());
  }
  return request;
}

/// Host stops DNS rebinding; Origin stops another site's scripts; Sec-Fetch-Site stops its images and script tags.
bool fromOwnOrigin(const HttpRequest& request, uint16_t port) {
  const auto header = [&](const char* name) { return request.headers.contains(name) ? request.headers.at(name) : ""; };
  const auto own = [&](const std::string& origin) {
    return origin == fmt::format("http://127.0.0.1:{}", port) || origin == fmt::format("http://localhost:{}", port);
  };
  if (!own("http://" + header("host"))) return false;
  if (request.headers.contains("origin")) return own(header("origin"));
  return !header("sec-fetch-site").ends_with("-site") || header("sec-fetch-mode") == "navigate";
}

/// One client's connection, kept alive by its pending read or write.
class HttpClient : public std::enable_shared_from_this<HttpClient> {
 public:
  HttpClient(tcp::socket socket, const HttpServer::Handler& handler, uint16_t port)
      : socket_(std::move(socket)), handler_(handler), port_(port) {}

  void read() {
    auto& parser = parser_.emplace();
    parser.body_limit(kMaxRequestBody);
    // Cookies are shared by all of loopback's ports, and add up.
    parser.header_limit(1 << 18);
    http::async_read(socket_, buffer_, parser, [self = shared_from_this(), &parser](error_code failure, size_t) {
      if (!failure) self->respond(parser.get());
    });
  }

 private:
  HttpResponse responseTo(const HttpRequest& request) const {
    if (!fromOwnOrigin(request, port_)) return {.status = 403, .body = "requests from other origins are refused"};
    if (!request.path.starts_with('/')) return {.status = 400, .body = "bad path"};
    try {
      return handler_(request);
    } catch (const std::exception& error) {
      return {.status = 500, .body = error.what()};
    }
  }

  void respond(http::request<http::string_body>& message) {
    keepAlive_ = message.keep_alive();
    const HttpRequest request = toRequest(message);
    HttpResponse response = responseTo(request);
    if (!response.file.empty()) {
      file_ = std::ifstream(response.file, std::ios::binary);
      if (!file_.seekg(static_cast<std::streamoff>(response.fileOffset))) response = {.status = 403};
    }
    output_ = fmt::format("HTTP/1.1 {} {}\r\nContent-Type: {}\r\nContent-Length: {}\r\n", response.status,
                          std::string(http::obsolete_reason(http::int_to_status(response.status))),
                          response.contentType, response.body.size() + response.fileSize);
    response.headers.emplace("Cache-Control", "no-cache");
    for (const auto& [name, value] : response.headers) output_ += fmt::format("{}: {}\r\n", name, value);
    output_ += "\r\n";
    if (request.method != "HEAD") output_ += response.body;
    fileLeft_ = request.method == "HEAD" ? 0 : response.fileSize;
    write();
  }

  void write() {
    boost::asio::async_write(socket_, boost::asio::buffer(output_),
                             [self = shared_from_this()](error_code failure, size_t) {
                               if (!failure) self->afterWrite();
                             });
  }

  void afterWrite() {
    if (fileLeft_ == 0) {
      file_.close();
      if (keepAlive_) read();
      return;
    }
    output_.resize(std::min(fileLeft_, kFilePiece));
    fileLeft_ -= output_.size();
    if (file_.read(output_.data(), static_cast<std::streamsize>(output_.size()))) write();
  }

  tcp::socket socket_;
  const HttpServer::Handler& handler_;
  uint16_t port_;
  boost::beast::flat_buffer buffer_;
  std::optional<http::request_parser<http::string_body>> parser_;
  bool keepAlive_ = false;
  std::string output_;
  std::ifstream file_;
  uint64_t fileLeft_ = 0;
};

}  // namespace

struct HttpServer::State {
  void accept() {
    acceptor.async_accept([this](error_code failure, tcp::socket socket) {
      if (!failure) socket.set_option(tcp::no_delay(true), failure);
      if (!failure) std::make_shared<HttpClient>(std::move(socket), handler, port)->read();
      accept();
    });
  }

  Handler handler;
  boost::asio::io_context context;
  tcp::acceptor acceptor{context};
  uint16_t port = 0;
  std::optional<Thread> thread;
};

HttpServer::HttpServer(Handler handler, uint16_t port) : state_(std::make_unique<State>()) {
  state_->handler = std::move(handler);
  try {
    // On Windows, reusing an address means taking a port that is in use.
    const bool reuse = kSystem != System::Windows;
    state_->acceptor = tcp::acceptor(state_->context, {boost::asio::ip::address_v4::loopback(), port}, reuse);
  } catch (const boost::system::system_error& error) {
    throw inputError("cannot listen on 127.0.0.1:{}: {}", port, error.code().message());
  }
  state_->port = state_->acceptor.local_endpoint().port();
  state_->accept();
  state_->thread.emplace([this] { state_->context.run(); });
}

HttpServer::~HttpServer() {
  state_->context.stop();
  state_->thread.reset();
}

uint16_t HttpServer::port() const { return state_->port; }
std::string HttpServer::origin() const { return fmt::format("http://127.0.0.1:{}", port()); }

}  // namespace framescope::browser
