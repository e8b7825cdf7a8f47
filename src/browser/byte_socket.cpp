#include "browser/byte_socket.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/websocket.hpp>

#include "base/error.hpp"

namespace framescope::browser {

namespace beast = boost::beast;
using boost::asio::ip::tcp;
using boost::system::error_code;

struct ByteSocket::State {
  static constexpr size_t kMostMessageBytes = size_t{64} << 20;
  static constexpr size_t kMostSpareBuffers = 3;

  struct Caller {
    beast::websocket::stream<tcp::socket, false> socket;
    beast::flat_buffer buffer;
    beast::http::request<beast::http::empty_body> request;
  };

  void accept() {
    acceptor.async_accept([this](error_code failure, tcp::socket socket) {
      if (failure) return;
      socket.set_option(tcp::no_delay(true), failure);
      const auto caller = std::make_shared<Caller>(Caller{decltype(Caller::socket)(std::move(socket))});
      beast::http::async_read(caller->socket.next_layer(), caller->buffer, caller->request,
                              [this, caller](error_code unread, size_t) {
                                if (!unread) admit(caller);
                              });
      accept();
    });
  }

  void admit(const std::shared_ptr<Caller>& caller) {
    if (page || caller->request.target() != "/" + secret || caller->request["origin"] != origin) return;
    page = caller;
    acceptor.close();
    page->socket.binary(true);
    page->socket.auto_fragment(false);
    page->socket.read_message_max(kMostMessageBytes);
    page->socket.async_accept(page->request, [this](error_code failure) {
      if (failure) return close();
      open = true;
      read();
      if (!outgoing.empty()) write();
    });
  }

  void read() {
    page->socket.async_read(page->buffer, [this](error_code failure, size_t size) {
      if (failure || page->buffer.size() > kMostMessageBytes) return close();
      if (size == 0) handOver();
      read();
    });
  }

  void handOver() {
    const std::lock_guard lock(mutex);
    incoming.push_back(std::exchange(page->buffer, {}));
    if (!spare.empty()) {
      page->buffer = std::move(spare.back());
      spare.pop_back();
    }
    arrived.notify_one();
  }

  void write() {
    page->socket.async_write(boost::asio::buffer(outgoing.front()), [this](error_code failure, size_t) {
      outgoing.pop_front();
      if (failure) return close();
      if (!outgoing.empty()) write();
    });
  }

  void close() {
    const std::lock_guard lock(mutex);
    closed = true;
    arrived.notify_one();
  }

  std::string origin;
  std::string secret = randomToken();
  boost::asio::io_context context;
  tcp::acceptor acceptor{context, {boost::asio::ip::address_v4::loopback(), 0}};
  uint16_t port = acceptor.local_endpoint().port();
  // These three belong to the thread.
  std::shared_ptr<Caller> page;
  /// The page may hear that it is open before the thread does. A message written then is masked, and ends the socket.
  bool open = false;
  std::deque<Bytes> outgoing;
  std::mutex mutex;
  std::condition_variable arrived;
  std::deque<beast::flat_buffer> incoming;
  /// Used again, since fresh memory costs more than the reading.
  std::vector<beast::flat_buffer> spare;
  /// What `receive` gave last.
  beast::flat_buffer lent;
  bool closed = false;
  std::thread thread;
};

ByteSocket::ByteSocket(std::string origin) : state_(std::make_unique<State>()) {
  state_->origin = std::move(origin);
  state_->accept();
  state_->thread = std::thread([this] { state_->context.run(); });
}

ByteSocket::~ByteSocket() {
  state_->context.stop();
  state_->thread.join();
}

std::string ByteSocket::url() const { return fmt::format("ws://127.0.0.1:{}/{}", state_->port, state_->secret); }

void ByteSocket::send(Bytes message) {
  boost::asio::post(state_->context, [&state = *state_, message = std::move(message)]() mutable {
    state.outgoing.push_back(std::move(message));
    if (state.open && state.outgoing.size() == 1) state.write();
  });
}

std::optional<ByteView> ByteSocket::receive(std::chrono::milliseconds timeout) {
  std::unique_lock lock(state_->mutex);
  if (!state_->arrived.wait_for(lock, timeout, [&] { return state_->closed || !state_->incoming.empty(); })) return {};
  if (state_->incoming.empty()) throw browserError("the page went away while it was sending data");
  beast::flat_buffer& lent = state_->lent;
  lent.clear();
  if (state_->spare.size() < State::kMostSpareBuffers) state_->spare.push_back(std::move(lent));
  lent = std::move(state_->incoming.front());
  state_->incoming.pop_front();
  return ByteView(static_cast<const uint8_t*>(lent.data().data()), lent.size());
}

}  // namespace framescope::browser
