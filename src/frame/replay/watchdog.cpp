#include "frame/replay/watchdog.hpp"

#include <utility>

namespace framescope::frame {

void Watchdog::learn(size_t calls, const std::function<void()>& load, const std::function<void()>& run) {
  ReplayLimit limit = std::exchange(limit_, std::nullopt).value_or(ReplayLimit{});
  const Deadline clock(0, now_);
  load();
  run();
  const double cold = clock.elapsed();
  run();
  limit.coldSeconds += cold;
  limit.warmSeconds = clock.elapsed() - cold;
  limit_ = limit;
  callsOfOriginal_ = calls;
}

void Watchdog::watch(double work, const std::function<void()>& step) {
  // The page's own frame can take minutes on a software adapter; Ctrl-C and a dead browser end the wait sooner.
  constexpr double kLongestSeconds = 20 * 60;
  // A watchdog, the browser's or the system's, may end a runaway before we do.
  constexpr double kShareThatBlamesTheReplay = 1.0 / 6;
  const double seconds = limit_ ? std::min(limit_->seconds(work), kLongestSeconds) : kLongestSeconds;
  player_.limitWaits(std::chrono::milliseconds(static_cast<int64_t>(1000 * seconds)));
  const Deadline limit(seconds, now_);
  try {
    step();
  } catch (const ReplayError&) {
    throw;
  } catch (const Error& error) {
    const double taken = limit.elapsed();
    if (!limit_ || error.status() != ExitStatus::BrowserFailed || taken < kShareThatBlamesTheReplay * seconds) throw;
    ++restarts_;
    player_.restart();
    throw ReplayTimeout(fmt::format("it had not ended after {:.0f} s, where the unchanged frame takes {:.2g} s{}",
                                    taken, limit_->warmSeconds,
                                    taken < seconds ? fmt::format(" ({})", error.what()) : ""));
  }
}

}  // namespace framescope::frame
