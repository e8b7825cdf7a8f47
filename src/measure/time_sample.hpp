#pragma once

#include <optional>
#include <span>
#include <vector>

#include "webgpu/rewrite/timestamps.hpp"

namespace framescope::measure {

/// One run's timestamps, on a clock that stands still between one submit's last end and the next one's first start. A
/// fast GPU spends that time waiting for the browser, and it can be most of a frame.
struct TimeSample {
  struct Interval {
    /// From the run's first timestamp.
    double startMs = 0;
    double ms = 0;
  };
  /// One for each event; of a repeated one, the sum of its rounds. Absent where the GPU's clock gave nothing, or went
  /// backwards.
  std::vector<std::optional<Interval>> intervals;
  /// From the first start to the last end: work overlaps on a real GPU, so this is no sum.
  std::optional<double> totalMs;
  /// How long the clock stood still.
  double betweenSubmitsMs = 0;
  std::vector<uint64_t> timestampsNs;
};

/// `ns` is what the spans point into. Spans in a row with the same event are its rounds.
TimeSample sampleOf(std::span<const webgpu::Span> spans, std::vector<uint64_t> ns);

}  // namespace framescope::measure
