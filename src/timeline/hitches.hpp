#pragma once

#include <span>

#include "timeline/frames.hpp"

namespace framescope::timeline {

enum class Cause { Compile, Upload, Blocking, Garbage, Script, Gpu, Unclear };

/// As JSON has it.
std::string_view nameOf(Cause cause);

/// A frame that took far longer than those around it.
struct Hitch {
  Frame frame;
  /// Over a usual frame.
  double excessMs = 0;
  Cause cause = Cause::Unclear;
  /// The call that set it off and how many there were, with their bytes; or the function that ran. Null if unknown.
  const Site* site = nullptr;
  double calls = 0;
  double bytes = 0;
  const Place* place = nullptr;
};

/// Whether a frame is long enough to be felt as a stutter.
bool standsOut(double ms, double usualMs);

/// `usual` has the mean figures of the frames that do not stand out. `index` is into `frames`.
Hitch explainHitch(const Recording& recording, std::span<const Frame> frames, size_t index, const Frame& usual);

}  // namespace framescope::timeline
