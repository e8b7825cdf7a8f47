#include "stats/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <stdexcept>
#include <vector>

namespace framescope::stats {
namespace {

constexpr double kTailChance = 0.025;

/// How many sorted samples the interval leaves out at each end. The number of samples below the true median is
/// binomial, and the interval misses on one side when that number is no more than those left out.
size_t samplesOutside(size_t count) {
  // In logarithms, because 2^-count underflows from about a thousand samples.
  double logChance = -static_cast<double>(count) * std::numbers::ln2;
  double tail = 0;
  for (size_t below = 0;; ++below) {
    tail += std::exp(logChance);
    if (tail > kTailChance) return below == 0 ? 0 : below - 1;
    logChance += std::log(static_cast<double>(count - below) / static_cast<double>(below + 1));
  }
}

}  // namespace

Estimate estimate(std::span<const double> samples) {
  if (samples.empty() || !std::ranges::all_of(samples, [](double sample) { return std::isfinite(sample); })) {
    throw std::invalid_argument("an estimate needs at least one sample, and only finite ones");
  }
  std::vector<double> sorted(samples.begin(), samples.end());
  std::ranges::sort(sorted);
  const size_t count = sorted.size();
  const size_t outside = samplesOutside(count);
  return {.median = std::midpoint(sorted[(count - 1) / 2], sorted[count / 2]),
          .low = sorted[outside],
          .high = sorted[count - 1 - outside],
          .min = sorted.front(),
          .mean = std::accumulate(sorted.begin(), sorted.end(), 0.0) / static_cast<double>(count),
          .max = sorted.back(),
          .count = count};
}

}  // namespace framescope::stats
