#include "stats/clock.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "stats/estimate.hpp"

namespace framescope::stats {
namespace {

/// Below this, rounding to whole nanoseconds hides a fractional tick.
constexpr double kFinestFractionalStep = 5;
constexpr uint64_t kMostCandidates = 1'000'000;
constexpr size_t kMostGaps = 64;
constexpr double kMostBranches = 32;
constexpr double kFalseFitChance = 1e-4;

std::vector<uint64_t> sortedDistinct(std::vector<uint64_t> values) {
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

/// The steps that fit the gaps seen so far, and how many such fits chance alone would give.
struct StepRange {
  double low;
  double high;
  double luck;
};

/// A step in the range that puts every gap from `index` on within a nanosecond of a multiple, unless luck explains it.
/// Each gap narrows the range, which lets the ticks in a longer one be counted.
std::optional<double> fitStep(const std::vector<uint64_t>& gaps, size_t index, StepRange range) {
  const auto settled =
      range.luck < kFalseFitChance ? std::optional(std::midpoint(range.low, range.high)) : std::nullopt;
  if (index == std::min(gaps.size(), kMostGaps)) return settled;
  const auto gap = static_cast<double>(gaps[index]);
  const double fewest = (gap - 1) / range.high;
  const double most = (gap + 1) / range.low;
  if (most - fewest > kMostBranches) return settled;
  // Gaps a nanosecond apart are one length rounded both ways, and no new evidence.
  const double luck = gaps[index] - gaps[index - 1] > 1 ? range.luck * (most - fewest) : range.luck;
  for (auto count = static_cast<uint64_t>(std::ceil(fewest)); static_cast<double>(count) <= most; ++count) {
    const auto ticks = static_cast<double>(count);
    const StepRange narrower{std::max(range.low, (gap - 1) / ticks), std::min(range.high, (gap + 1) / ticks), luck};
    if (const auto step = fitStep(gaps, index + 1, narrower)) return step;
  }
  return std::nullopt;
}

}  // namespace

double clockStep(std::span<const uint64_t> timestampsNs) {
  const auto times = sortedDistinct({timestampsNs.begin(), timestampsNs.end()});
  if (times.size() < 2) return 0;
  std::vector<uint64_t> gaps;
  uint64_t divisor = 0;
  for (size_t i = 1; i < times.size(); ++i) {
    gaps.push_back(times[i] - times[i - 1]);
    divisor = std::gcd(divisor, gaps.back());
  }
  const auto wholeStep = static_cast<double>(divisor);
  if (wholeStep >= kFinestFractionalStep) return wholeStep;

  gaps = sortedDistinct(std::move(gaps));
  const auto shortest = static_cast<double>(gaps[0]);
  const auto mostTicks = std::min(static_cast<uint64_t>(shortest / kFinestFractionalStep), kMostCandidates);
  for (uint64_t count = 1; count <= mostTicks; ++count) {
    const auto ticks = static_cast<double>(count);
    if (const auto step = fitStep(gaps, 1, {(shortest - 1) / ticks, (shortest + 1) / ticks, ticks})) return *step;
  }
  return wholeStep;
}

bool clockShows(std::span<const double> times, double tick) { return estimate(times).median > 1.5 * tick; }

}  // namespace framescope::stats
