#pragma once

#include <chrono>

namespace framescope::measure {

/// A budget of seconds that starts now.
class Deadline {
 public:
  explicit Deadline(double seconds) : seconds_(seconds) {}
  double seconds() const { return seconds_; }
  double elapsed() const { return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count(); }
  double left() const { return seconds_ - elapsed(); }
  bool passed() const { return left() <= 0; }
  /// Counted from its start.
  void moveTo(double seconds) { seconds_ = seconds; }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double seconds_;
};

}  // namespace framescope::measure
