#pragma once

#include "frame/ids.hpp"
#include "frame/model.hpp"

namespace framescope::rewrite {

/// Appends the making of an empty buffer or texture that can hold a copy of `resource`.
ObjectId makeTwin(Calls& setup, frame::IdSource& ids, const frame::Model& model, ObjectId resource);

/// Appends the copying of all of `from` into `to`. One of them is `resource`, and the other its twin.
void encodeCopy(Calls& calls, ObjectId encoder, const frame::Model& model, ObjectId resource, ObjectId from,
                ObjectId to);

/// Appends the finishing and submitting of an encoder.
void finishAndSubmit(Calls& calls, frame::IdSource& ids, ObjectId encoder);

}  // namespace framescope::rewrite
