#pragma once

#include "webgpu/model/ids.hpp"
#include "webgpu/model/model.hpp"

namespace framescope::webgpu {

/// The ordinary calls that put a resource's `contents` steps into it. They refer to nothing but the resource, which
/// needs the usage that withReplayUsage gives it, and to objects that they make and that are not needed afterwards.
Calls fillCalls(const Model& model, ObjectId resource, IdSource& ids);

}  // namespace framescope::webgpu
