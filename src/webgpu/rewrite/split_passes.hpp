#pragma once

#include <functional>

#include "webgpu/model/descriptor_edits.hpp"
#include "webgpu/model/events.hpp"

namespace framescope::webgpu {

/// Gives each wanted draw or dispatch a pass of its own, which loads and stores its attachments and neither clears nor
/// resolves them. The picture stays the same. Calls that share an event id stay together.
///
/// The first piece of a pass keeps the pass's event id. Debug groups inside a split pass are dropped, and an occlusion
/// query around several pieces counts only the last.
CallStream splitPasses(CallStream stream, const std::function<bool(EventId)>& wanted);

/// Make a render pass load, or store, every attachment that it writes.
void loadAttachments(gpu::RenderPass::Edit pass);
void storeAttachments(gpu::RenderPass::Edit pass);

}  // namespace framescope::webgpu
