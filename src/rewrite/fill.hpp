#pragma once

#include "frame/ids.hpp"
#include "frame/model.hpp"

namespace framescope::rewrite {

/// The ordinary calls that put a resource's `contents` steps into it. They refer to nothing but the resource, which
/// needs the usage that withReplayUsage gives it, and to objects that they make and that are not needed afterwards.
Calls fillCalls(const frame::Model& model, ObjectId resource, frame::IdSource& ids);

}  // namespace framescope::rewrite
