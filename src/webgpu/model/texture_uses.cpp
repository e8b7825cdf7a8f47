#include "webgpu/model/texture_uses.hpp"

#include <algorithm>
#include <set>

#include "frame/region.hpp"

namespace framescope::webgpu {
namespace {

class TextureUseFinder {
 public:
  TextureUseFinder(const Model& model, ShaderUses& shaders) : model_(model), shaders_(shaders) {}

  std::map<ObjectId, TextureUse> find() {
    for (const auto& [id, texture] : model_.textures()) uses_[id];
    for (const Call& call : model_.stream().frame) {
      const Event* event = model_.findEvent(call.event);
      if (event && event->isWork()) noteWork(*event);
      if (event && call.op == Op::beginRenderPass) notePass(*event);
      if (call.op == Op::setBindGroup && seenGroups_.insert(call.arg(1).object()).second) noteGroup(call);
      if (call.op == Op::copyTextureToTexture) noteCopy({call});
      if (call.op == Op::writeTexture || call.op == Op::copyBufferToTexture) {
        TextureUse& use = uses_[gpu::TexelCopyTextureInfo(call.arg(call.op == Op::writeTexture ? 0 : 1)).texture()];
        use.asBytes = use.copiedTo = true;
      }
      if (call.op == Op::copyTextureToBuffer) {
        const gpu::CopyTextureToBuffer copy{call};
        TextureUse& use = uses_[copy.source().texture()];
        use.copiedFrom = true;
        use.asBytes |= (model_.buffer(copy.destination().buffer()).usage & buffer_usage::kMapRead) == 0;
      }
    }
    return std::move(uses_);
  }

 private:
  void noteGroup(const Call& set) {
    for (const Binding& binding : model_.bindings(set)) {
      if (!model_.findTexture(binding.resource)) continue;
      uses_[binding.resource].bound = true;
      const auto layout = model_.descriptor(model_.descriptor<gpu::BindGroup>(binding.bindGroup).layout());
      uses_[binding.resource].shaders.storage |= entryOf(layout, binding.binding).hasStorageTexture();
    }
  }

  void noteWork(const Event& event) {
    for (const BindingUse& use : shaders_.of(event)) {
      if (!model_.findTexture(use.resource)) continue;
      uses_[use.resource].shaders |= use.usage;
      read(model_.view(use.object));
    }
  }

  void notePass(const Event& pass) {
    const auto depth = gpu::RenderPass(model_.call(pass)).depthStencilAttachment();
    for (const Attachment& attachment : attachmentsOf(model_, pass)) {
      TextureUse& use = uses_[attachment.view.texture];
      use.attached = true;
      use.loaded |= attachment.loads;
      if (attachment.loads) {
        View kept = attachment.view;
        if (!attachment.slot && depth.depthLoadOp() == "clear") kept.aspect = "stencil-only";
        if (!attachment.slot && depth.stencilLoadOp() == "clear") kept.aspect = "depth-only";
        read(kept);
      }
      replace(attachment.view);
      if (!attachment.resolve) continue;
      uses_[attachment.resolve->texture].attached = true;
      replace(*attachment.resolve);
    }
  }

  void noteCopy(gpu::CopyTextureToTexture copy) {
    const Texture &from = model_.texture(copy.source().texture()), &to = model_.texture(copy.destination().texture());
    const bool whole = from.size == to.size && copy.copySize() == to.size;
    const auto all = [](const Texture& texture) {
      return View{.texture = texture.id, .aspect = "all", .layers = texture.size.layers};
    };
    read(all(from));
    if (whole) replace(all(to));
    uses_[from.id].copiedFrom = uses_[to.id].copiedTo = true;
    uses_[from.id].copiedInPart |= !whole;
    uses_[to.id].copiedInPart |= !whole;
  }

  void replace(const View& view) {
    for (uint32_t layer = 0; layer < view.layers; ++layer)
      replaced_.insert({view.texture, view.baseMipLevel, view.baseLayer + layer});
  }

  /// Zeros are left out of `contents`, and are the same at any size and in any format.
  void read(const View& view) {
    bool& carriesOver = uses_[view.texture].carriesOver;
    for (const Call* step : model_.contents(view.texture)) {
      if (carriesOver) return;
      const auto region = TextureRegion::from(step->arg(0));
      const bool inView = region.mipLevel - view.baseMipLevel < view.mipLevels &&
                          (view.aspect == "all" || view.aspect == region.aspect);
      carriesOver = inView && !replaced_.contains({view.texture, region.mipLevel, region.origin.z});
    }
  }

  const Model& model_;
  ShaderUses& shaders_;
  std::map<ObjectId, TextureUse> uses_;
  std::set<ObjectId> seenGroups_;
  /// Texture, mip level and layer.
  std::set<std::tuple<ObjectId, uint32_t, uint32_t>> replaced_;
};

}  // namespace

std::vector<Attachment> attachmentsOf(const Model& model, const Event& event) {
  std::vector<Attachment> attachments;
  if (model.call(event).op != Op::beginRenderPass) return attachments;
  const gpu::RenderPass pass(model.call(event));
  for (uint32_t slot = 0; slot < pass.colorAttachments().size(); ++slot) {
    const auto colour = pass.colorAttachments()[slot];
    if (!colour) continue;
    attachments.push_back(
        {slot, model.view(colour.view()), {}, colour.loadOp() == "load", colour.storeOp() == "store"});
    if (colour.hasResolveTarget()) attachments.back().resolve = model.view(colour.resolveTarget());
  }
  if (const auto depth = pass.depthStencilAttachment())
    attachments.push_back({{}, model.view(depth.view()), {}, loads(depth), stores(depth)});
  return attachments;
}

std::map<ObjectId, TextureUse> textureUses(const Model& model, ShaderUses& shaders) {
  return TextureUseFinder(model, shaders).find();
}

ObjectId Model::finalTarget() const {
  if (!presented().empty()) return presented()[0];
  for (auto event = events().rbegin(); event != events().rend(); ++event) {
    for (const Attachment& attachment : attachmentsOf(*this, *event)) {
      const Texture& target = texture(attachment.resolve.value_or(attachment.view).texture);
      if (attachment.slot && target.samples == 1 && !target.format->integer()) return target.id;
    }
  }
  return ObjectId::None;
}

}  // namespace framescope::webgpu
