#pragma once

#include <span>

// A signed-rank test whose ranks are capped at the middle one, so that a sample which another process interrupted
// counts no more than an ordinary one. It assumes only that the values are symmetric about their centre, which holds
// for the differences within pairs whose order was random.
namespace framescope::stats {

/// A value with its 95% interval.
struct Interval {
  double value = 0;
  double low = 0;
  double high = 0;
};

/// The two-sided p-value for a centre of zero.
double signedRankP(std::span<const double> values);

/// The centre, and all centres that the test does not reject at `level`. With too few values to reject any, their
/// range.
Interval centreOf(std::span<const double> values, double level = 0.05);

}  // namespace framescope::stats
