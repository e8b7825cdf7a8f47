#include "webgpu/model/access.hpp"

#include <unordered_set>

namespace framescope::webgpu {
namespace {

/// A buffer as it stands, or the buffer or texture of one end of a texel copy.
ObjectId objectIn(const Value& end) {
  if (const gpu::TexelCopyBufferInfo bytes(end); bytes.hasBuffer()) return bytes.buffer();
  const gpu::TexelCopyTextureInfo texels(end);
  return texels.hasTexture() ? texels.texture().id : end.object();
}

class AccessList {
 public:
  explicit AccessList(const Model& model) : model_(model) {}

  /// `object` is a buffer, texture or view.
  void add(ObjectId object, Use use, bool reads, bool writes, bool replaces = false) {
    const ObjectId resource = model_.resourceBehind(object);
    if (resource != ObjectId::None) accesses.push_back({resource, use, reads, writes, replaces});
  }

  void addBindings(const std::vector<Binding>& bindings) {
    for (const Binding& binding : bindings) add(binding.resource, Use::Binding, true, binding.mayWrite);
  }

  void addAttachment(ObjectId view, Use use, bool cleared, bool writes = true) {
    const Texture* texture = model_.findTexture(model_.resourceBehind(view));
    if (texture) add(view, use, !cleared, writes, cleared && texture->mipLevels == 1 && texture->size.layers == 1);
  }

  void addRenderPass(gpu::RenderPass pass) {
    for (const auto colour : pass.colorAttachments()) {
      addAttachment(colour.view(), Use::Attachment, colour.loadOp() == "clear");
      addAttachment(colour.resolveTarget(), Use::Resolve, true);
    }
    const auto depth = pass.depthStencilAttachment();
    addAttachment(depth.view(), Use::Attachment, !loads(depth), depth.hasDepthStoreOp() || depth.hasStencilStoreOp());
  }

  void addCall(const Call& call) {
    const auto copy = [&](const Value& source, const Value& destination) {
      add(objectIn(source), Use::CopySource, true, false);
      add(objectIn(destination), Use::CopyDestination, false, true);
    };
    switch (call.op) {
      case Op::beginRenderPass:
        return addRenderPass(gpu::RenderPass(call));
      case Op::setBindGroup:
        return addBindings(model_.bindings(call));
      case Op::setVertexBuffer:
        return add(call.arg(1).object(), Use::Vertices, true, false);
      case Op::setIndexBuffer:
        return add(call.arg(0).object(), Use::Indices, true, false);
      case Op::multiDrawIndirect:
      case Op::multiDrawIndexedIndirect:
        add(call.arg(3).object(), Use::Indirect, true, false);
        [[fallthrough]];
      case Op::drawIndirect:
      case Op::drawIndexedIndirect:
      case Op::dispatchWorkgroupsIndirect:
        return add(call.arg(0).object(), Use::Indirect, true, false);
      case Op::copyBufferToBuffer:
        return copy(call.arg(0), call.arg(2));
      case Op::copyBufferToTexture:
      case Op::copyTextureToBuffer:
      case Op::copyTextureToTexture:
        return copy(call.arg(0), call.arg(1));
      case Op::clearBuffer:
        return copy({}, call.arg(0));
      case Op::resolveQuerySet:
        return copy({}, call.arg(3));
      case Op::writeBuffer: {
        const Buffer* buffer = model_.findBuffer(call.arg(0).object());
        return add(call.arg(0).object(), Use::Upload, false, true, buffer && buffer->size == call.arg(2).blob().size());
      }
      case Op::writeTexture:
        return add(objectIn(call.arg(0)), Use::Upload, false, true);
      case Op::read:
        return add(call.self, Use::Read, true, false);
      default:
        return;
    }
  }

  std::vector<Access> accesses;

 private:
  const Model& model_;
};

}  // namespace

std::vector<Access> accessesOf(const Model& model, const Call& call) {
  AccessList list(model);
  list.addCall(call);
  return std::move(list.accesses);
}

std::vector<Access> accessesOf(const Model& model, const Event& event) {
  AccessList list(model);
  const Call& call = model.call(event);
  list.addCall(call);
  if (!event.isWork()) return std::move(list.accesses);
  list.addBindings(model.bindings(event));
  const Call* pipeline = model.findCreation(model.pipeline(event));
  for (const uint32_t index : event.state) {
    const Call& set = model.stream().frame[index];
    const bool feedsPipeline = set.op == Op::setVertexBuffer && pipeline &&
                               gpu::RenderPipeline(*pipeline).vertex().buffers()[set.arg(0).u32()];
    if (feedsPipeline || (set.op == Op::setIndexBuffer && isIndexedDraw(call.op))) list.addCall(set);
  }
  return std::move(list.accesses);
}

std::map<ObjectId, FrameUse> resourcesUsed(const Model& model) {
  std::map<ObjectId, FrameUse> used;
  std::unordered_set<ObjectId> seenGroups;
  for (const Call& call : model.stream().frame) {
    if (call.op == Op::setBindGroup && !seenGroups.insert(call.arg(1).object()).second) continue;
    for (const Access& access : accessesOf(model, call)) {
      FrameUse& use = used.try_emplace(access.resource, FrameUse{.replacedFirst = access.replaces}).first->second;
      use.read |= access.reads;
      use.written |= access.writes;
    }
  }
  return used;
}

}  // namespace framescope::webgpu
