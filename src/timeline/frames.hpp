#pragma once

#include <span>

#include "timeline/recording.hpp"

namespace framescope::timeline {

/// Where a thread's time went.
struct ThreadTime {
  /// With the calls that it makes, but not those that block.
  double scriptMs = 0;
  /// The parts of that in uploads, and in the API's other calls.
  double uploadMs = 0;
  double apiMs = 0;
  double garbageMs = 0;
  double browserMs = 0;
  double ownMs = 0;
};

/// A frame or, on a page that presents none, a unit of work.
struct Frame {
  /// Counted from the page's first.
  size_t number = 0;
  /// From the end of the one before.
  Span span;
  /// That length, less what framescope added to it.
  double ms = 0;
  /// The sum of its rows.
  Row did;
  ThreadTime time;
  /// Whether the page was waiting for the browser or the GPU all the time that its thread was idle.
  bool waiting = false;
  /// Under WebGL, up to `did.drawingMs` of this may be the GPU's waiting for script.
  std::optional<double> gpuMs;

  double endMs() const { return span.startMs + span.ms; }
  double busyMs() const { return time.scriptMs + time.garbageMs + time.browserMs + did.blockedMs; }
};

struct Frames {
  /// All but the first, which has no beginning.
  std::vector<Frame> all;
  bool presented = true;
  /// How many rows make one.
  size_t rowsInEach = 1;
  /// False where no unit of work was found, and each is one submit.
  bool alike = true;
};

/// With no profile of the leading thread, script time is that of the animation callbacks.
Frames framesOf(const Recording& recording);

std::vector<uint32_t> signaturesOf(std::span<const Row> rows);

/// Null if it has no profile.
const Thread* leadingThread(const Recording& recording);

}  // namespace framescope::timeline
