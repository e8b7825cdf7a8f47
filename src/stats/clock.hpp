#pragma once

#include <cstdint>
#include <span>

namespace framescope::stats {

/// The tick, in nanoseconds, of the clock that gave these timestamps, which may come in any order. The tick need not
/// be whole: a 24 MHz counter gives 41.67. A handful of timestamps may suggest a multiple of the true tick, or fail to
/// show a fractional one; forty are enough. Gives 0 when no two differ, because the tick is then unknown.
double clockStep(std::span<const uint64_t> timestampsNs);

/// Whether times are long enough for a clock with this tick to say anything of them.
bool clockShows(std::span<const double> times, double tick);

}  // namespace framescope::stats
