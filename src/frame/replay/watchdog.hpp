#pragma once

#include <functional>
#include <optional>

#include "base/deadline.hpp"
#include "frame/replay/player.hpp"
#include "frame/replay/replay_limit.hpp"

namespace framescope::frame {

/// Ends a replay that takes far longer than the unchanged frame, by starting its player again.
class Watchdog {
 public:
  Watchdog(Player& player, TimeSource now) : player_(player), now_(std::move(now)) {}

  void setLimit(const ReplayLimit& limit) { limit_ = limit; }
  /// Whether a frame of so many calls has been timed already. The limit may have come from a shorter part of it.
  bool knows(size_t calls) const { return limit_ && calls <= callsOfOriginal_; }
  /// Takes the limit from the unchanged frame, which it loads and runs twice.
  void learn(size_t calls, const std::function<void()>& load, const std::function<void()>& run);

  /// Throws ReplayTimeout, with the player restarted, if the step runs out of time. `work` is as for ReplayLimit.
  void watch(double work, const std::function<void()>& step);
  /// The player has lost all its objects so often.
  uint32_t restarts() const { return restarts_; }

 private:
  Player& player_;
  TimeSource now_;
  std::optional<ReplayLimit> limit_;
  size_t callsOfOriginal_ = SIZE_MAX;
  uint32_t restarts_ = 0;
};

}  // namespace framescope::frame
