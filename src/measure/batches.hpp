#pragma once

#include <algorithm>
#include <cstddef>

namespace framescope::measure {

/// A wait for the browser costs a few milliseconds, and over ten on some GPUs. Runs are sent together until they fill
/// this long, which also bounds how late Ctrl-C and a budget's end are noticed.
inline constexpr double kBatchMs = 80;

/// How many rounds of this length to send at once.
inline size_t roundsInBatch(double roundMs) {
  constexpr double kMostRounds = 64;
  return static_cast<size_t>(std::clamp(kBatchMs / std::max(roundMs, 1e-3), 1.0, kMostRounds));
}

}  // namespace framescope::measure
