#pragma once

#include <map>

#include "webgpu/model/shader_uses.hpp"

namespace framescope::webgpu {

/// One attachment of a render pass.
struct Attachment {
  /// Among the colour attachments. Absent for depth and stencil.
  std::optional<uint32_t> slot;
  View view;
  std::optional<View> resolve;
  /// Whether the pass starts from what it held, and whether it keeps what it draws.
  bool loads = false;
  bool stores = false;

  /// Its part of the pass's descriptor.
  const Value& in(gpu::RenderPass pass) const {
    return slot ? pass.colorAttachments()[*slot].value() : pass.depthStencilAttachment().value();
  }
};

/// Empty for any event but a render pass.
std::vector<Attachment> attachmentsOf(const Model& model, const Event& event);

/// All that a frame does with one texture.
struct TextureUse {
  /// Over all draws and dispatches.
  ShaderUsage shaders;
  /// In a bind group that is set, whether or not a shader uses it.
  bool bound = false;
  bool attached = false;
  /// By a pass that does not clear it.
  bool loaded = false;
  bool copiedFrom = false;
  bool copiedTo = false;
  /// Copied to or from another texture, other than as a whole.
  bool copiedInPart = false;
  /// Written from bytes, or copied to a buffer that the GPU may go on to use.
  bool asBytes = false;
  /// Something that it held before the frame is read.
  bool carriesOver = false;

  bool written() const { return attached || copiedTo || shaders.writes; }
};

/// Has every texture of the model.
std::map<ObjectId, TextureUse> textureUses(const Model& model, ShaderUses& shaders);

}  // namespace framescope::webgpu
