#pragma once

#include "webgpu/model/events.hpp"

// The last rewrites before any replay. Session applies them.
namespace framescope::webgpu {

/// Lets every resource be filled, copied and read. Buffers are never mapped, and an attachment stays transient only if
/// the stream never loads, stores or reads it.
CallStream withReplayUsage(CallStream stream);

/// Encodes every command buffer before the queue gets any work, so that the GPU never waits for script between two
/// submits. The queue's work keeps its order.
CallStream withEncodingFirst(CallStream stream);

}  // namespace framescope::webgpu
