#pragma once

#include <memory>
#include <span>

#include "webgpu/rewrite/experiments/experiment.hpp"

namespace framescope::webgpu {

/// The subject's frame with these changes made, in order. Throws Error(BadInput) for one that is not valid.
std::shared_ptr<const Variant> applyChanges(Subject& subject, std::span<const Change> changes);

}  // namespace framescope::webgpu
