#pragma once

#include <optional>
#include <span>
#include <vector>

#include "stats/signed_rank.hpp"

namespace framescope::stats {

/// Times of two things, taken in pairs: back to back, and in random order within each pair.
struct Pairs {
  std::vector<double> baseline;
  std::vector<double> variant;
  /// One tick of the clock. A time of no ticks counts as half of one.
  double resolution = 1e-6;

  void add(double baselineTime, double variantTime) {
    baseline.push_back(baselineTime);
    variant.push_back(variantTime);
  }
  size_t size() const { return baseline.size(); }
  std::vector<double> logRatios() const;
};

/// The variant's time over the baseline's.
struct Ratio : Interval {
  /// For a true ratio of 1.
  double p = 1;
  bool significant = false;
};

/// Smaller changes are never significant: where a resource happens to lie in memory can cause as much.
constexpr double kLeastChange = 0.02;

/// `significant` is that of a lone question, at the 1% level. Nothing with fewer than kLeastCount pairs.
std::optional<Ratio> pairedRatio(const Pairs& pairs);

/// Sets `significant` for a whole table, so that at most 5% of the cells that are marked are expected to be false.
void markDiscoveries(std::span<Ratio* const> table);

}  // namespace framescope::stats
