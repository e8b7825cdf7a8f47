#pragma once

#include "frame/regrouping.hpp"
#include "measure/session.hpp"
#include "webgpu/model/model.hpp"

namespace framescope::measure {

/// How much a capture's draws and dispatches ask of the GPU, with every instance.
struct Workload {
  uint64_t vertices = 0;
  uint64_t triangles = 0;
  uint64_t lines = 0;
  uint64_t points = 0;
  uint64_t workgroups = 0;
  /// Events that those leave out: indirect dispatches, and draws that the GPU would not count.
  uint64_t uncounted = 0;
  frame::WorkSizes sizes;
};

/// Replays only if the size of some draw lies in a buffer.
Workload countWorkload(Session& session, const webgpu::Model& model);

}  // namespace framescope::measure
