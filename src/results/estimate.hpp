#pragma once

#include "results/results.hpp"
#include "stats/estimate.hpp"

namespace framescope::results {

inline Estimate estimateOf(const stats::Estimate& estimate) {
  return {{estimate.median, estimate.low, estimate.high}, estimate.min, estimate.mean, estimate.max, estimate.count};
}

}  // namespace framescope::results
