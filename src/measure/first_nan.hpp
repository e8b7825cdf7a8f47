#pragma once

#include "frame/backend.hpp"
#include "frame/open_capture.hpp"

namespace framescope::measure {

struct FirstNan {
  EventId event = 0;
  ObjectId resource{};
  /// Of texels, or of a buffer's fields.
  uint64_t count = 0;
  /// The first of them, such as "10,20" or "particles[3].velocity".
  std::string place;
  /// Whether the resource had NaNs before the frame wrote it.
  bool wasThere = false;
  /// Of the event's last stage. Zero if it was not found.
  uint32_t line = 0;
  /// The resources that have NaNs after later events.
  std::vector<ObjectId> spread;
};

struct NanResult {
  std::optional<FirstNan> first;
  /// The pass or copy at which the time ran out with none found, or 0.
  EventId stoppedAt = 0;
};

/// Looks at the float targets and buffers after each pass that writes them, in order, for at most so long.
NanResult findFirstNan(frame::Backend& backend, const frame::OpenCapture& capture, double seconds, Progress& progress);

}  // namespace framescope::measure
