#include "stats/signed_rank.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <stdexcept>
#include <vector>

namespace framescope::stats {
namespace {

constexpr size_t kMostExact = 48;
constexpr int kBisections = 24;

size_t scoreOfRank(size_t rank, size_t count) { return std::min(rank, (count + 1) / 2); }

/// For each sum, the chance that the scores of the positive values reach it when signs are coin tosses.
std::vector<double> exactTails(size_t count) {
  std::vector<double> chances{1};
  for (size_t rank = 1; rank <= count; ++rank) {
    const size_t score = scoreOfRank(rank, count);
    chances.resize(chances.size() + score);
    for (size_t sum = chances.size(); sum-- > 0;)
      chances[sum] = (chances[sum] + (sum >= score ? chances[sum - score] : 0)) / 2;
  }
  std::partial_sum(chances.rbegin(), chances.rend(), chances.rbegin());
  return chances;
}

double chanceOfAtLeast(size_t sum, size_t count) {
  static const auto exact = [] {
    std::vector<std::vector<double>> tables;
    for (size_t each = 0; each <= kMostExact; ++each) tables.push_back(exactTails(each));
    return tables;
  }();
  if (count <= kMostExact) return exact[count][sum];
  double mean = 0, variance = 0;
  for (size_t rank = 1; rank <= count; ++rank) {
    const auto score = static_cast<double>(scoreOfRank(rank, count));
    mean += score / 2;
    variance += score * score / 4;
  }
  return std::erfc((static_cast<double>(sum) - 0.5 - mean) / std::sqrt(variance) / std::numbers::sqrt2) / 2;
}

struct RankSums {
  size_t above = 0;
  size_t below = 0;
  size_t count = 0;
};

/// Walks outwards from `centre`, which meets the values in the order of their ranks. Those equal to it say nothing.
RankSums rankSums(const std::vector<double>& sorted, double centre) {
  auto [down, up] = std::equal_range(sorted.begin(), sorted.end(), centre);
  RankSums sums{.count = sorted.size() - (up - down)};
  // A coarse clock gives equal distances on both sides. They take turns, so that neither is favoured.
  bool upOnTie = true;
  for (size_t rank = 1; rank <= sums.count; ++rank) {
    const double above = up == sorted.end() ? INFINITY : *up - centre;
    const double below = down == sorted.begin() ? INFINITY : centre - *(down - 1);
    const bool tie = std::abs(above - below) < 1e-12;
    upOnTie ^= tie;
    if (tie ? upOnTie : above < below) {
      sums.above += scoreOfRank(rank, sums.count);
      ++up;
    } else {
      sums.below += scoreOfRank(rank, sums.count);
      --down;
    }
  }
  return sums;
}

/// The point in the values' range at which `isBelow` turns false.
template <typename IsBelow>
double turningPoint(const std::vector<double>& sorted, const IsBelow& isBelow) {
  double low = sorted.front(), high = sorted.back();
  for (int step = 0; step < kBisections; ++step) {
    const double middle = std::midpoint(low, high);
    (isBelow(rankSums(sorted, middle)) ? low : high) = middle;
  }
  return std::midpoint(low, high);
}

std::vector<double> sortedValues(std::span<const double> values) {
  if (values.empty() || !std::ranges::all_of(values, [](double value) { return std::isfinite(value); })) {
    throw std::invalid_argument("a rank test needs at least one value, and only finite ones");
  }
  std::vector<double> sorted(values.begin(), values.end());
  std::ranges::sort(sorted);
  return sorted;
}

}  // namespace

double signedRankP(std::span<const double> values) {
  const RankSums sums = rankSums(sortedValues(values), 0);
  return std::min(1.0, 2 * chanceOfAtLeast(std::max(sums.above, sums.below), sums.count));
}

Interval centreOf(std::span<const double> values, double level) {
  const std::vector<double> sorted = sortedValues(values);
  const double first = turningPoint(sorted, [](const RankSums& sums) { return sums.above > sums.below; });
  const double last = turningPoint(sorted, [](const RankSums& sums) { return sums.above >= sums.below; });
  const double low =
      turningPoint(sorted, [&](const RankSums& sums) { return chanceOfAtLeast(sums.above, sums.count) <= level / 2; });
  const double high =
      turningPoint(sorted, [&](const RankSums& sums) { return chanceOfAtLeast(sums.below, sums.count) > level / 2; });
  const double value = std::midpoint(first, last);
  return {value, std::min(low, value), std::max(high, value)};
}

}  // namespace framescope::stats
