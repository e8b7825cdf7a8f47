#pragma once

#include <vector>

#include "webgpu/model/events.hpp"

namespace framescope::webgpu {

enum class Stamping {
  /// Passes and copies, which run just as the page ran them.
  Passes,
  /// Draws and dispatches, by timestamps between them. Needs Chromium's feature for that.
  InsidePasses,
  /// The same, and the passes too. Their times then include those timestamps, so only differences in them are true.
  InsideAndAroundPasses,
  /// Draws and dispatches, each in a pass of its own.
  SplitPasses,
};

/// An event's two timestamps, as positions among all that the replay reads.
struct Span {
  EventId event = 0;
  uint32_t begin = 0;
  uint32_t end = 0;
  /// How many submits come before its own.
  uint32_t submit = 0;
};

struct StampedStream {
  /// Its last reads, joined, are `timestamps` 64-bit times in nanoseconds.
  CallStream stream;
  std::vector<Span> spans;
  uint32_t timestamps = 0;
};

/// Times the calls that have an event id. A run of calls with the same id is one span; a pass that is repeated has
/// one for each round. The page's own timestamps are taken out.
StampedStream addTimestamps(CallStream stream, Stamping stamping);

}  // namespace framescope::webgpu
