#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "base/json_fwd.hpp"
#include "browser/transport.hpp"

namespace framescope::browser {

using Timeout = std::chrono::milliseconds;
inline constexpr Timeout kDefaultTimeout = std::chrono::seconds(60);
inline constexpr Timeout kNoTimeout = std::chrono::hours(24 * 365);

/// The browser refused one command, or its target went away. The connection is still good.
class CommandError : public Error {
 public:
  explicit CommandError(const std::string& message) : Error(ExitStatus::BrowserFailed, message) {}
};

/// A DevTools client for one thread. Handlers run inside call and pumpUntil; they may post, and what they throw comes
/// out of that wait. Every wait throws on Ctrl-C, and once the browser is dead or a tab of ours has crashed.
class Connection {
 public:
  /// A handler may move large members out of `params` if it is their only reader.
  using EventHandler = std::function<void(const std::string& method, Json& params, const std::string& sessionId)>;
  /// `error` is empty on success.
  using ReplyHandler = std::function<void(Json& result, const std::string& error)>;
  /// Events are delivered while this lives.
  using Subscription = std::shared_ptr<EventHandler>;

  explicit Connection(std::unique_ptr<Transport> transport);

  /// An empty session is the browser itself. Throws CommandError if the command is refused.
  Json call(std::string_view method, Json params, const std::string& sessionId = {}, Timeout timeout = kDefaultTimeout);
  /// Sends without waiting, and returns the command's id.
  int64_t post(std::string_view method, Json params, const std::string& sessionId = {}, ReplyHandler onReply = {});
  /// The handler of a posted command will not be called.
  void forget(int64_t id);
  [[nodiscard]] Subscription subscribe(EventHandler handler);
  /// Handles messages until `done`, which is asked after each one and every 50 ms. False if time ran out.
  bool pumpUntil(const std::function<bool()>& done, Timeout timeout);

  /// Makes every wait throw, naming `cause`, until the session is detached.
  void markCrashed(const std::string& sessionId, std::string cause);
  /// Refuses the commands that wait on a session which is gone, and forgets that it crashed.
  void endSession(const std::string& sessionId);

 private:
  struct Pending {
    std::string sessionId;
    ReplyHandler onReply;
  };

  void dispatch(const std::string& text);

  std::unique_ptr<Transport> transport_;
  int64_t lastId_ = 0;
  std::map<int64_t, Pending> pending_;
  std::vector<std::weak_ptr<EventHandler>> subscribers_;
  std::map<std::string, std::string> crashes_;
};

}  // namespace framescope::browser
