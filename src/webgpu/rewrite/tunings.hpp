#pragma once

#include "webgpu/rewrite/experiments/experiment.hpp"

namespace framescope::webgpu {

/// Makes a change for which frame::isTuning holds. Its effects are only those that apply.
Variant tuned(Subject& subject, const Change& change);

}  // namespace framescope::webgpu
