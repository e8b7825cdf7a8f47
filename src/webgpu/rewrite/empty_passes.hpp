#pragma once

#include "webgpu/model/events.hpp"

namespace framescope::webgpu {

/// Metal drops a compute pass that dispatches nothing, and its timestamps with it. This gives each such pass that has
/// timestamps one invocation of an empty shader.
CallStream withWorkInEmptyPasses(CallStream stream);

}  // namespace framescope::webgpu
