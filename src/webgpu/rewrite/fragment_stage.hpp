#pragma once

#include <map>
#include <string>

#include "webgpu/model/shader_uses.hpp"
#include "webgpu/rewrite/stream_editor.hpp"

namespace framescope::webgpu {

/// Gives pipelines fragment shaders of our own, which take the same bind groups and constants as the page's.
class FragmentSwapper {
 public:
  explicit FragmentSwapper(StreamEditor& editor) : editor_(editor) {}

  /// `shader` is the descriptor's own, if it has one. `code` is added to that one's module, with '$' before each name
  /// that it declares. Its entry point is `$main`, and must call `$keep()`.
  void swap(gpu::Pipeline::Edit pipeline, const StageShader& shader, const std::string& code);

 private:
  StreamEditor& editor_;
  /// Each module that was made, with the name of its entry point.
  std::map<std::pair<const wgsl::EntryPoint*, std::string>, std::pair<ObjectId, std::string>> made_;
};

/// A target that sums what is drawn to it.
inline gpu::ColorTargetState::New addingTarget(gpu::TextureFormat format, uint32_t writeMask = color_write::kAll) {
  const gpu::BlendComponent::New adding{.srcFactor = "one", .dstFactor = "one"};
  return {format, {adding, adding}, writeMask};
}

/// Whether a render pipeline's descriptor lets it change depth or stencil.
bool writesDepthOrStencil(gpu::Pipeline pipeline);

}  // namespace framescope::webgpu
