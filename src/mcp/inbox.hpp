#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

namespace framescope::mcp {

/// The lines of standard input, read on a thread of their own.
class Inbox {
 public:
  /// A longer line is cut just past this.
  static constexpr size_t kMostLineBytes = size_t{16} << 20;

  Inbox();

  std::optional<std::string> next(std::chrono::milliseconds timeout);
  /// Whether the input has ended, and every line has been taken.
  bool ended() const;

 private:
  struct State;
  /// Shared with the thread, whose wait cannot be ended.
  std::shared_ptr<State> state_;
};

}  // namespace framescope::mcp
