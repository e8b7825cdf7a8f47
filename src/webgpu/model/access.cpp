#include "webgpu/model/access.hpp"

#include <unordered_set>

namespace framescope::webgpu {
namespace {

class AccessList {
 public:
  explicit AccessList(const Model& model) : model_(model) {}

  /// `value` is a buffer, texture or view, or one end of a copy.
  void add(const Value& value, Use use, bool reads, bool writes, bool replaces = false) {
    const Value& named = value.has("buffer") ? value["buffer"] : value.has("texture") ? value["texture"] : value;
    const ObjectId resource = model_.resourceBehind(named.object());
    if (resource != ObjectId::None) accesses.push_back({resource, use, reads, writes, replaces});
  }

  void addBindings(const std::vector<Binding>& bindings) {
    for (const Binding& binding : bindings) add(binding.resource, Use::Binding, true, binding.mayWrite);
  }

  void addAttachment(const Value& view, Use use, bool cleared, bool writes = true) {
    const Texture* texture = model_.findTexture(model_.resourceBehind(view.object()));
    if (texture) add(view, use, !cleared, writes, cleared && texture->mipLevels == 1 && texture->size.layers == 1);
  }

  void addRenderPass(const Value& pass) {
    for (const Value& colour : pass["colorAttachments"].elements()) {
      addAttachment(colour["view"], Use::Attachment, colour["loadOp"].text() == "clear");
      addAttachment(colour["resolveTarget"], Use::Resolve, true);
    }
    const Value& depth = pass["depthStencilAttachment"];
    const bool loads = depth["depthLoadOp"].text() == "load" || depth["stencilLoadOp"].text() == "load";
    const bool readOnly = depth["depthReadOnly"].flag() || depth["stencilReadOnly"].flag();
    addAttachment(depth["view"], Use::Attachment, !loads && !readOnly,
                  depth.has("depthStoreOp") || depth.has("stencilStoreOp"));
  }

  void addCall(const Call& call) {
    const auto copy = [&](const Value& source, const Value& destination) {
      add(source, Use::CopySource, true, false);
      add(destination, Use::CopyDestination, false, true);
    };
    switch (call.op) {
      case Op::beginRenderPass:
        return addRenderPass(call.arg(0));
      case Op::setBindGroup:
        return addBindings(model_.bindings(call));
      case Op::setVertexBuffer:
        return add(call.arg(1), Use::Vertices, true, false);
      case Op::setIndexBuffer:
        return add(call.arg(0), Use::Indices, true, false);
      case Op::multiDrawIndirect:
      case Op::multiDrawIndexedIndirect:
        add(call.arg(3), Use::Indirect, true, false);
        [[fallthrough]];
      case Op::drawIndirect:
      case Op::drawIndexedIndirect:
      case Op::dispatchWorkgroupsIndirect:
        return add(call.arg(0), Use::Indirect, true, false);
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
        return add(call.arg(0), Use::Upload, false, true, buffer && buffer->size == call.arg(2).blob().size());
      }
      case Op::writeTexture:
        return add(call.arg(0), Use::Upload, false, true);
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
    const bool feedsPipeline =
        set.op == Op::setVertexBuffer && pipeline && !pipeline->arg(0)["vertex"]["buffers"][set.arg(0).u32()].isNull();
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
