#pragma once

#include "frame/time_sample.hpp"
#include "webgl/rewrite/writer.hpp"

namespace framescope::webgl {

/// Timers cannot nest and tell no moments, so their times are laid end to end. A span runs from the start of one to
/// the start of another.
struct TimedScene {
  /// Its last read has the timers' nanoseconds.
  Scene scene;
  std::vector<Span> spans;
  uint32_t timers = 0;
};

/// With timers both inside and around passes, a pass is the sum of its draws and clears. With `only`, no other draw is
/// timed.
TimedScene addTimers(const Scene& scene, Stamping stamping, EventId only = 0);

/// Nothing if a clock was disjoint meanwhile, as it is when the GPU changes its speed or is taken away.
std::optional<TimeSample> sampleFrom(const std::vector<Span>& spans, const Bytes& read);

}  // namespace framescope::webgl
