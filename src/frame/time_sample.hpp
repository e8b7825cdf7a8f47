#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "frame/names.hpp"

namespace framescope::frame {

/// A real GPU starts a draw before the last has ended, and a pass has a fixed cost. Either can be this much.
constexpr double kLeastOwnMs = 0.02;

enum class Stamping {
  /// Passes and copies, which run just as the page ran them.
  Passes,
  /// Draws and dispatches, by timestamps between them. Not every adapter can.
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

/// How many times to run each event. Either passes and copies, or draws and dispatches.
using Repeats = std::unordered_map<EventId, uint32_t>;

struct TimingForm {
  /// With none, only the whole frame is timed, by the wall clock.
  std::optional<Stamping> stamping;
  Repeats repeats;
  /// Later draws and dispatches are left out, since they cannot change the times of earlier ones.
  EventId lastWork = UINT32_MAX;
};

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
TimeSample sampleOf(std::span<const Span> spans, std::vector<uint64_t> ns);

}  // namespace framescope::frame
