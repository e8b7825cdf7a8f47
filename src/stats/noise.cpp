#include "stats/noise.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "stats/estimate.hpp"

namespace framescope::stats {
namespace {

constexpr size_t kQuarters = 4;
constexpr double kLeastDrift = 0.1;
/// The 1% point of chi-squared with kQuarters - 1 degrees of freedom.
constexpr double kCriticalChiSquared = 11.34;

std::span<const double> quarterOf(std::span<const double> times, size_t quarter) {
  const size_t begin = times.size() * quarter / kQuarters;
  return times.subspan(begin, times.size() * (quarter + 1) / kQuarters - begin);
}

double kruskalWallis(const std::vector<double>& times) {
  std::vector<double> sorted = times;
  std::ranges::sort(sorted);
  const auto count = static_cast<double>(times.size());
  double sum = 0;
  for (size_t quarter = 0; quarter < kQuarters; ++quarter) {
    const std::span<const double> part = quarterOf(times, quarter);
    double excess = 0;
    for (const double time : part) {
      const auto [first, last] = std::equal_range(sorted.begin(), sorted.end(), time);
      excess += (static_cast<double>((first - sorted.begin()) + (last - sorted.begin())) - count) / 2;
    }
    sum += excess * excess / static_cast<double>(part.size());
  }
  return 12 * sum / (count * (count + 1));
}

}  // namespace

std::optional<Noise> noiseOf(std::span<const double> times) {
  std::vector<double> positive, steps, medians;
  std::ranges::copy_if(times, std::back_inserter(positive), [](double time) { return time > 0; });
  if (positive.size() < 3 * kQuarters) return std::nullopt;
  for (size_t index = 1; index < positive.size(); ++index)
    steps.push_back(std::abs(std::log(positive[index] / positive[index - 1])));
  for (size_t quarter = 0; quarter < kQuarters; ++quarter)
    medians.push_back(estimate(quarterOf(positive, quarter)).median);
  Noise noise{.jitter = std::expm1(estimate(steps).median),
              .drift = std::ranges::max(medians) / std::ranges::min(medians) - 1};
  noise.drifted = noise.drift > kLeastDrift && kruskalWallis(positive) > kCriticalChiSquared;
  return noise;
}

}  // namespace framescope::stats
