#pragma once

#include <vector>

#include "frame/time_sample.hpp"
#include "webgpu/model/events.hpp"

namespace framescope::webgpu {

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
