#pragma once

#include "webgpu/model/events.hpp"

namespace framescope::webgpu {

/// Brings a captured stream into the one form that the model and all rewrites work on. It draws the same picture.
///
/// - `setup` holds every object that outlives a command buffer, parts first, and `contents` steps: no GPU work.
/// - `frame` holds only encoders, `submit`, `writeBuffer`, `writeTexture` and `endFrame`. Rewrites add `read`.
/// - Bundles are inlined, and events are numbered in Call::event.
/// - A canvas texture is made by createTexture, with a `canvas` member. Pipelines are made synchronously.
/// - Attachments and bindings name views, never textures; a bound buffer is always {buffer, offset, size}.
/// - getBindGroupLayout gives only automatic layouts. One that was asked of an explicit layout is made outright.
/// - No pass has a maxDrawCount, since rewrites add draws.
/// - copyBufferToBuffer has its five-argument form.
/// - Queries that were written before the capture resolve to what they held then.
CallStream flatten(CallStream stream);

/// Drops the set-up calls that nothing in the frame needs.
CallStream trim(CallStream stream);

}  // namespace framescope::webgpu
