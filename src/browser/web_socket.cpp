#include <deque>

#include <boost/asio/connect.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/json.hpp"
#include "browser/transport.hpp"
#include "browser/url.hpp"

namespace framescope::browser {

namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
using asio::ip::tcp;

struct DevToolsAddress {
  std::string host;
  std::string port;
  /// Empty where the browser has to be asked.
  std::string path;
};

DevToolsAddress parseAddress(const std::string& text) {
  const bool isPort = text.find_first_not_of("0123456789") == std::string::npos;
  const std::string_view start = isPort ? "http://localhost:" : text.find("://") == std::string::npos ? "http://" : "";
  const Url url = parseUrl(std::string(start) + text).value_or(Url());
  if ((url.scheme != "http" && url.scheme != "ws") || url.port.empty() || url.port.size() > 5 ||
      std::stoi(url.port) > 65535) {
    throw inputError("--connect takes an address such as localhost:9222, http://... or ws://..., not '{}'", text);
  }
  DevToolsAddress address{url.host, url.port, url.scheme == "ws" ? url.target : ""};
  if (!address.path.starts_with("/devtools/browser") && address.path.starts_with("/devtools/")) address.path.clear();
  if (address.path == "/") address.path.clear();
  return address;
}

class WebSocketTransport : public Transport {
 public:
  explicit WebSocketTransport(std::string text) : text_(std::move(text)) {
    DevToolsAddress address = parseAddress(text_);
    beast::error_code failure;
    const auto endpoints = tcp::resolver(context_).resolve(address.host, address.port, failure);
    check(failure);
    if (address.path.empty()) address.path = askForPath(endpoints);
    const std::string host = connect(socket_.next_layer(), endpoints);
    // Chromium does not read fragmented messages.
    socket_.auto_fragment(false);
    socket_.write_buffer_bytes(1 << 18);
    socket_.read_message_max(0);
    socket_.async_handshake(host, address.path, Step{this});
    // The browser may be asking its user whether to allow this.
    finishStep(std::chrono::seconds(30));
    readNext();
  }

  ~WebSocketTransport() override {
    // The last messages close our tabs, and a reset socket would lose them: so end our side and await the other's.
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(2);
    while (!outgoing_.empty() && !lost_ && context_.run_one_until(deadline) > 0) continue;
    beast::error_code ignored;
    socket_.next_layer().shutdown(tcp::socket::shutdown_send, ignored);
    while (!lost_ && context_.run_one_until(deadline) > 0) continue;
  }

  void send(std::string message) override {
    outgoing_.push_back(std::move(message));
    if (outgoing_.size() == 1 && !lost_) writeNext();
    context_.poll();
  }

  std::optional<std::string> receive(std::chrono::milliseconds timeout) override {
    if (incoming_.empty() && lost_) throw browserError("lost the connection to the browser at {}", text_);
    if (incoming_.empty() && context_.poll() == 0) context_.run_one_for(timeout);
    if (incoming_.empty()) return std::nullopt;
    std::string message = std::move(incoming_.front());
    incoming_.pop_front();
    return message;
  }

 private:
  /// Completes one step of connecting.
  struct Step {
    WebSocketTransport* owner;
    void operator()(beast::error_code failure, auto&&...) const { owner->stepResult_ = failure; }
  };

  void check(beast::error_code failure) const {
    if (!failure) return;
    throw browserError(
        "cannot connect to a browser at {}: {}. Start it with --remote-debugging-port=9222 and a --user-data-dir, or "
        "for a phone use --android, which runs adb forward",
        text_, failure.message());
  }

  void finishStep(std::chrono::seconds timeout = std::chrono::seconds(10)) {
    const auto deadline = std::chrono::steady_clock::now() + timeout;
    while (!stepResult_ && std::chrono::steady_clock::now() < deadline) {
      throwIfInterrupted();
      context_.run_one_for(std::chrono::milliseconds(50));
    }
    check(std::exchange(stepResult_, std::nullopt).value_or(asio::error::timed_out));
  }

  /// Returns the Host header to send: Chromium refuses one that is not an IP address.
  std::string connect(tcp::socket& socket, const tcp::resolver::results_type& endpoints) {
    asio::async_connect(socket, endpoints, Step{this});
    finishStep();
    socket.set_option(tcp::no_delay(true));
    const tcp::endpoint peer = socket.remote_endpoint();
    const std::string ip = peer.address().to_string();
    return fmt::format("{}:{}", peer.address().is_v6() ? "[" + ip + "]" : ip, peer.port());
  }

  std::string askForPath(const tcp::resolver::results_type& endpoints) {
    const std::string request =
        fmt::format("GET /json/version HTTP/1.1\r\nHost: {}\r\n\r\n", connect(querySocket_, endpoints));
    beast::error_code failure;
    asio::write(querySocket_, asio::buffer(request), failure);
    check(failure);
    beast::http::async_read(querySocket_, buffer_, queryResponse_, Step{this});
    finishStep();
    querySocket_.close();
    buffer_.clear();
    const Json version = Json::parse(queryResponse_.body(), nullptr, false);
    const std::string url = version.is_object() ? version.value("webSocketDebuggerUrl", "") : "";
    const size_t path = url.find("/devtools/");
    // Debugging that was turned on in chrome://inspect has no HTTP side.
    return path == std::string::npos ? "/devtools/browser" : url.substr(path);
  }

  void readNext() {
    socket_.async_read(buffer_, [this](beast::error_code failure, size_t) {
      lost_ = lost_ || failure.failed();
      if (lost_) return;
      incoming_.push_back(beast::buffers_to_string(buffer_.data()));
      buffer_.clear();
      readNext();
    });
  }

  void writeNext() {
    socket_.async_write(asio::buffer(outgoing_.front()), [this](beast::error_code failure, size_t) {
      lost_ = lost_ || failure.failed();
      outgoing_.pop_front();
      if (!lost_ && !outgoing_.empty()) writeNext();
    });
  }

  std::string text_;
  beast::flat_buffer buffer_;
  beast::http::response<beast::http::string_body> queryResponse_;
  asio::io_context context_;
  asio::executor_work_guard<asio::io_context::executor_type> keepRunning_{context_.get_executor()};
  tcp::socket querySocket_{context_};
  beast::websocket::stream<tcp::socket, false> socket_{context_};
  std::optional<beast::error_code> stepResult_;
  std::deque<std::string> outgoing_;
  std::deque<std::string> incoming_;
  bool lost_ = false;
};

}  // namespace

std::unique_ptr<Transport> connectTo(const std::string& address) {
  return std::make_unique<WebSocketTransport>(address);
}

}  // namespace framescope::browser
