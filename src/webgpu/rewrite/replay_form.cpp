#include "webgpu/rewrite/replay_form.hpp"

#include <algorithm>
#include <unordered_set>

#include "webgpu/model/access.hpp"

namespace framescope::webgpu {
namespace {

std::unordered_set<ObjectId> texturesKeptBetweenPasses(const CallStream& stream) {
  const Model model(stream);
  std::unordered_set<ObjectId> kept;
  const auto noteAttachment = [&](const Value& attachment) {
    for (const auto& [key, value] : attachment.members()) {
      if (value == "load" || value == "store") kept.insert(model.resourceBehind(attachment["view"].object()));
    }
  };
  for (const Call& call : stream.frame) {
    if (call.op == Op::beginRenderPass) {
      for (const Value& colour : call.arg(0)["colorAttachments"].elements()) noteAttachment(colour);
      noteAttachment(call.arg(0)["depthStencilAttachment"]);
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
  return (texture.usage & ~kTransient) | kCopySrc | kCopyDst |
         (throughShaders ? kTextureBinding | kRenderAttachment : 0);
}

}  // namespace

CallStream withReplayUsage(CallStream stream) {
  const std::unordered_set<ObjectId> kept = texturesKeptBetweenPasses(stream);
  for (Call& call : stream.setup) {
    if (call.op == Op::createBuffer) {
      using namespace buffer_usage;
      call.editArg(0).at("usage") = (call.arg(0)["usage"].u32() & ~(kMapRead | kMapWrite)) | kCopySrc | kCopyDst;
    } else if (call.op == Op::createTexture && kept.contains(call.result)) {
      const uint32_t usage = replayUsageOf(Texture::from(call));
      call.editArg(0).at("usage") = usage;
    } else if (call.op == Op::createView && kept.contains(call.self) && call.arg(0).has("usage")) {
      call.editArg(0).at("usage") = call.arg(0)["usage"].u32() & ~texture_usage::kTransient;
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
