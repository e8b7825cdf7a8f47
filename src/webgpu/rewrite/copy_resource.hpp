#pragma once

#include "webgpu/model/ids.hpp"
#include "webgpu/model/model.hpp"

namespace framescope::webgpu {

/// Appends the making of an empty buffer or texture that can hold a copy of `resource`.
ObjectId makeTwin(Calls& setup, IdSource& ids, const Model& model, ObjectId resource);

/// Appends the copying of all of `from` into `to`. One of them is `resource`, and the other its twin.
void encodeCopy(Calls& calls, ObjectId encoder, const Model& model, ObjectId resource, ObjectId from, ObjectId to);

/// Appends the finishing and submitting of an encoder.
void finishAndSubmit(Calls& calls, IdSource& ids, ObjectId encoder);

}  // namespace framescope::webgpu
