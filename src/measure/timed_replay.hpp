#pragma once

#include <optional>

#include "measure/session.hpp"
#include "rewrite/timestamps.hpp"

namespace framescope::measure {

/// One run's timestamps.
struct TimeSample {
  struct Interval {
    /// From the run's first timestamp.
    double startMs = 0;
    double ms = 0;
  };
  /// One for each span; of a repeated event, the sum of its rounds. Absent where the GPU's clock gave nothing, or went
  /// backwards.
  std::vector<std::optional<Interval>> intervals;
  /// From the first start to the last end: work overlaps on a real GPU, so this is no sum.
  std::optional<double> totalMs;
  std::vector<uint64_t> timestampsNs;
};

/// The finest way in which this adapter can time draws and dispatches. Nothing if it has no timestamps.
std::optional<rewrite::Stamping> finestStamping(const browser::AdapterInfo& adapter);

/// A stream with timestamps in it, ready to be run many times.
class TimedReplay {
 public:
  TimedReplay(Session& session, CallStream stream, rewrite::Stamping stamping);

  /// Which event each of a sample's intervals is of.
  const std::vector<rewrite::Span>& spans() const { return spans_; }
  TimeSample run();

 private:
  TimedReplay(Session& session, rewrite::StampedStream stamped);

  /// With one for each round of a repeated pass, and with only the first of those.
  std::vector<rewrite::Span> rounds_;
  std::vector<rewrite::Span> spans_;
  uint32_t timestamps_;
  Replay replay_;
  ReplayTotals& totals_;
};

}  // namespace framescope::measure
