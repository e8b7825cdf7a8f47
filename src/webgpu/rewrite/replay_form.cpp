#include "webgpu/rewrite/replay_form.hpp"

#include <algorithm>
#include <unordered_set>

#include "webgpu/model/access.hpp"
#include "webgpu/model/descriptor_edits.hpp"
#include "webgpu/model/resources.hpp"

namespace framescope::webgpu {
namespace {

std::unordered_set<ObjectId> texturesKeptBetweenPasses(const CallStream& stream) {
  const Model model(stream);
  std::unordered_set<ObjectId> kept;
  for (const Call& call : stream.frame) {
    if (call.op == Op::beginRenderPass) {
      for (const auto colour : gpu::RenderPass(call).colorAttachments()) {
        if (colour.loadOp() == "load" || colour.storeOp() == "store") kept.insert(model.resourceBehind(colour.view()));
      }
      const auto depth = gpu::RenderPass(call).depthStencilAttachment();
      if (depth.depthLoadOp() == "load" || depth.stencilLoadOp() == "load" || stores(depth))
        kept.insert(model.resourceBehind(depth.view()));
    } else if (call.op == Op::read || eventKindOf(call.op) == EventKind::Copy) {
      for (const Access& access : accessesOf(model, call)) kept.insert(access.resource);
    }
  }
  for (const auto& [id, texture] : model.textures()) {
    if (!texture.transient() || (texture.usage & texture_usage::kTextureBinding)) kept.insert(id);
  }
  return kept;
}

uint32_t replayUsageOf(const Texture& texture) {
  using namespace texture_usage;
  const bool throughShaders = texture.samples > 1 || texture.format->depth;
  return (texture.usage & ~kTransientAttachment) | kCopySrc | kCopyDst |
         (throughShaders ? kTextureBinding | kRenderAttachment : 0);
}

}  // namespace

CallStream withReplayUsage(CallStream stream) {
  const std::unordered_set<ObjectId> kept = texturesKeptBetweenPasses(stream);
  for (Call& call : stream.setup) {
    if (call.op == Op::createBuffer) {
      using namespace buffer_usage;
      gpu::Buffer::Edit(call).setUsage((gpu::Buffer(call).usage() & ~(kMapRead | kMapWrite)) | kCopySrc | kCopyDst);
    } else if (call.op == Op::createTexture && kept.contains(call.result)) {
      gpu::Texture::Edit(call).setUsage(replayUsageOf(textureOf(call)));
    } else if (call.op == Op::createView && kept.contains(call.self) && gpu::TextureView(call).hasUsage()) {
      gpu::TextureView::Edit(call).setUsage(gpu::TextureView(call).usage() & ~texture_usage::kTransientAttachment);
    }
  }
  return stream;
}

CallStream withEncodingFirst(CallStream stream) {
  std::stable_partition(stream.frame.begin(), stream.frame.end(),
                        [](const Call& call) { return roleOf(call.op) == capture::Role::Encode; });
  return stream;
}

}  // namespace framescope::webgpu
