#pragma once

#include "webgpu/model/model.hpp"

namespace framescope::webgpu {

/// The frame up to then. Throws if the capture does not know what the resource held.
CallStream streamAt(const Model& model, Moment moment, ObjectId resource);

}  // namespace framescope::webgpu
