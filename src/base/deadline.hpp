#pragma once

#include <chrono>
#include <functional>

namespace framescope {

/// Seconds since some fixed moment.
using TimeSource = std::function<double()>;

inline double steadySeconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// A budget of seconds that starts now.
class Deadline {
 public:
  explicit Deadline(double seconds, TimeSource now = steadySeconds) : now_(std::move(now)), seconds_(seconds) {}

  double seconds() const { return seconds_; }
  double elapsed() const { return now_() - start_; }
  double left() const { return seconds_ - elapsed(); }
  bool passed() const { return left() <= 0; }
  /// Counted from its start.
  void moveTo(double seconds) { seconds_ = seconds; }

 private:
  TimeSource now_;
  double start_ = now_();
  double seconds_;
};

}  // namespace framescope
