#pragma once

#include <cstddef>
#include <span>

namespace framescope::stats {

/// The fewest samples that give a 95% interval: the range of five holds the median only 93.75% of the time.
constexpr size_t kLeastCount = 6;

struct Estimate {
  double median = 0;
  /// Holds the true median at least 95% of the time, for independent samples of any distribution. With fewer than
  /// kLeastCount samples it is their range, which falls short of that.
  double low = 0;
  double high = 0;
  double min = 0;
  double mean = 0;
  double max = 0;
  size_t count = 0;
};

/// Throws std::invalid_argument if there is no sample, or one is not finite.
Estimate estimate(std::span<const double> samples);

}  // namespace framescope::stats
