#pragma once

#include "webgpu/model/model.hpp"

namespace framescope::webgpu {

/// A point in the frame.
struct Moment {
  /// 0 for the end of the capture.
  EventId event = 0;
  bool before = false;

  /// How many of the frame's calls have been made by then.
  uint32_t calls(const Model& model) const;
  /// The frame up to then. Throws if the capture does not know what the resource held.
  CallStream streamFor(const Model& model, ObjectId resource) const;
};

}  // namespace framescope::webgpu
