#pragma once

#include <map>
#include <optional>

#include "frame/backend.hpp"
#include "stats/estimate.hpp"

namespace framescope::measure {

using framescope::Deadline;

enum class TimingMethod { Auto, InsidePasses, SplitPasses, WallClock };

struct TimingOptions {
  TimingMethod method = TimingMethod::Auto;
  /// Zero: as many as fit in a few seconds, from 12 to 60.
  uint32_t repeats = 0;
  /// Where `repeats` is zero, six are enough once they have taken this long.
  std::optional<double> mostSeconds;
};

struct EventTiming {
  std::optional<stats::Estimate> ms;
  /// Why there is no time.
  std::string unmeasured;
  /// Its median start within the frame.
  std::optional<double> startMs;
  /// How many times in a row it was run, to be long enough for the clock.
  uint32_t repeated = 1;
  /// Shorter than frame::kLeastOwnMs on a real GPU, where its time may be more its neighbours' or its pass's than its
  /// own.
  bool rough = false;
};

struct Timing {
  /// Never Auto.
  TimingMethod method = TimingMethod::WallClock;
  browser::AdapterInfo adapter;
  uint32_t repeats = 0;
  double clockStepNs = 0;
  /// Of all the captured frames. GPU time, unless the method is WallClock; absent if they hold no GPU work.
  std::optional<stats::Estimate> frameMs;
  /// From the end of one submit's work to the start of the next one's, summed. It is no part of `frameMs`.
  std::optional<stats::Estimate> betweenSubmitsMs;
  std::map<EventId, EventTiming> events;
  std::vector<std::string> notes;
};

/// Times every event of the model's stream. docs/timing.md gives the method.
Timing timeEvents(frame::Backend& backend, const frame::Model& model, const TimingOptions& options, Progress& progress);

/// An event's measured time, or 0.
double medianMs(const Timing& timing, EventId event);

/// A draw or dispatch with this share of a frame is worth a developer's time.
inline constexpr double kHotShare = 0.05;

/// The mean time of one of the captured frames, or 0.
double oneFrameMs(const frame::Model& model, const Timing& timing);

/// Milliseconds as a share of one frame. Events and frames are timed in different replays, so an event that is all of
/// its frame can come out longer than it; the share stops at 1.
double shareOfFrame(const frame::Model& model, const Timing& timing, double ms);

/// The time that this many replays of the frame take, kept between `least` and `most` seconds.
double secondsForReplays(const Timing& timing, double replays, double least, double most);

}  // namespace framescope::measure
