#pragma once

#include "webgpu/model/model.hpp"

// Ends the frame early. Whatever is open there is closed and submitted, and an open pass stores its attachments.
namespace framescope::webgpu {

/// The frame up to and including the event; for a pass or group, all of it.
CallStream cutAfter(const Model& model, EventId event);
CallStream cutBefore(const Model& model, EventId event);

}  // namespace framescope::webgpu
