#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

namespace framescope::browser {

/// Carries whole DevTools messages. Once the other end is gone, receive throws Error(BrowserFailed) with the cause.
class Transport {
 public:
  virtual ~Transport() = default;
  /// Never blocks: what does not fit now goes out during receive.
  virtual void send(std::string message) = 0;
  virtual std::optional<std::string> receive(std::chrono::milliseconds timeout) = 0;
};

/// To a running browser, at host:port, an http:// address or a ws:// one.
std::unique_ptr<Transport> connectTo(const std::string& address);

}  // namespace framescope::browser
