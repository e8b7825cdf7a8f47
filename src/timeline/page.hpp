#pragma once

#include "timeline/hitches.hpp"

// What limits a running page. docs/page.md gives the method.
namespace framescope::timeline {

enum class Limit { None, Script, Blocking, Calls, Gpu };

/// As JSON has it.
std::string_view nameOf(Limit limit);

/// The milliseconds that a usual frame takes of each thing that can limit it, or that a change would take off them.
struct Loads {
  /// With its garbage collection.
  double script = 0;
  /// In blocking calls and in round trips, beyond the GPU time that they wait for.
  double blocking = 0;
  double calls = 0;
  double gpu = 0;
};

struct Percentiles {
  double median = 0;
  double p95 = 0;
  double p99 = 0;
  double max = 0;
};

/// The recording must outlive it.
struct Page {
  /// What the limit rests on, where it is not simply the greatest of the loads.
  enum class Reason { Load, NoFrames, KeepsUp, PacesItself, BrowserWork, OtherThread, WaitsForBrowser };

  explicit Page(const Recording& seen);

  /// How much shorter a usual frame would be with this much less of each load.
  double givesBack(const Loads& saved) const;
  /// A total over the watch, as one frame's part.
  double perFrame(double total) const { return total / std::max(1.0, framesInTotals); }
  /// The same for a total of the census.
  double perCensusFrame(double total) const;
  /// "frame", or "unit" for a page that presents none.
  std::string_view noun() const { return presents ? "frame" : "unit"; }

  const Recording& recording;
  bool presents = true;
  size_t rowsInFrame = 1;
  /// As Frames::alike. With unlike ones, only their means say anything.
  bool alike = true;
  /// Those that were watched, without pauses that the page chose; and the spans of those that are no hitch.
  std::vector<Frame> frames;
  std::vector<Span> steadySpans;
  std::vector<Hitch> hitches;
  /// How many frames the totals of the sites are over.
  double framesInTotals = 0;
  Percentiles intervalMs;
  /// The display's interval, below which no frame can go. Zero for a page that presents none.
  double refreshMs = 0;
  /// The mean of the frames that are no hitch. Its GPU time is a median.
  Frame usual;
  /// The processor time in which the browser's GPU process takes a frame's calls.
  std::optional<double> callsMs;
  /// How much of `usual.gpuMs` may be waiting for script, or the cost of timing; and whether that makes it only a
  /// ceiling.
  double gpuDoubtMs = 0;
  bool gpuAtMost = false;
  /// Round trips, other than the one with which a unit ends.
  double trips = 0;
  /// The part of their waits that the GPU's work does not explain, and that crossing processes can.
  double tripWasteMs = 0;
  Loads loads;
  Limit limit = Limit::None;
  Reason reason = Reason::NoFrames;
  /// The one whose script matters: the leading one, or another that the page waits for. Null with no profile.
  const Thread* thread = nullptr;
};

}  // namespace framescope::timeline
