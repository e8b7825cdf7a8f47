#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "base/bytes.hpp"

namespace framescope::browser {

/// A WebSocket on loopback for one page. It takes one connection, from that page's origin, at a secret address.
class ByteSocket {
 public:
  explicit ByteSocket(std::string origin);
  ByteSocket(const ByteSocket&) = delete;
  ByteSocket& operator=(const ByteSocket&) = delete;
  ~ByteSocket();

  std::string url() const;
  /// Never blocks.
  void send(Bytes message);
  /// The page's messages up to its next empty one, joined, and valid until the next call. Throws Error(BrowserFailed)
  /// once the page has closed the socket.
  std::optional<ByteView> receive(std::chrono::milliseconds timeout);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace framescope::browser
