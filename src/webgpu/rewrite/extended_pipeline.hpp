#pragma once

#include "webgpu/rewrite/stream_editor.hpp"

// A pipeline of ours that stands in for one of the page's, and needs storage buffers beside the page's bindings.
namespace framescope::webgpu {

struct ExtendedPipeline {
  ObjectId pipeline{};
  /// Of group 0, which takes the buffers.
  ObjectId layout{};
};

/// The binding after the last that a draw or dispatch has in group 0.
uint32_t firstSpareBinding(const Model& model, const Event& event);

/// A pipeline from `descriptor`, whose last stage uses `count` storage buffers from the event's first spare binding on.
ExtendedPipeline extendPipeline(StreamEditor& editor, const Event& event, gpu::Pipeline::Copy descriptor,
                                uint32_t count);

/// The calls that bring it in at the event, with these buffer bindings added to group 0.
Calls switchToExtended(StreamEditor& editor, const Event& event, const ExtendedPipeline& extended,
                       const std::vector<gpu::BufferBinding::New>& buffers);

/// The calls that set a draw's or dispatch's pipeline and bind groups.
Calls programCalls(const Model& model, const Event& event);

}  // namespace framescope::webgpu
