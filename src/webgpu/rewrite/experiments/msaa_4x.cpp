#include <algorithm>

#include "frame/region.hpp"
#include "webgpu/rewrite/experiments/experiment.hpp"
#include "webgpu/rewrite/experiments/shared/targets.hpp"

namespace framescope::webgpu {
namespace {

constexpr uint32_t kSamples = 4;
constexpr std::string_view kResolvable[] = {"r8unorm",     "rg8unorm",        "rgba8unorm",   "rgba8unorm-srgb",
                                            "bgra8unorm",  "bgra8unorm-srgb", "r16float",     "rg16float",
                                            "rgba16float", "rgb10a2unorm",    "rg11b10ufloat"};

std::string obstacleToMultisampling(const Texture& texture, const TextureUse& use) {
  if (texture.dimension != "2d") return "is not two-dimensional";
  if (texture.format->depthOrStencil()) {
    if (use.bound || use.copiedFrom) return "is read afterwards, and depth cannot be resolved";
  } else if (std::ranges::find(kResolvable, texture.format->name) == std::end(kResolvable)) {
    return fmt::format("is {}, which cannot be resolved", texture.format->name);
  }
  return use.loaded && (use.carriesOver || use.copiedTo || use.shaders.writes)
             ? "is drawn over contents that no pass made"
             : "";
}

/// A multisampled stand-in for each layer and mip level that is drawn to.
class StandIns {
 public:
  StandIns(const Model& model, StreamEditor& editor) : model_(model), editor_(editor) {}

  ObjectId viewFor(const View& view) {
    ObjectId& texture = textures_[{view.texture, view.baseMipLevel, view.baseLayer}];
    if (texture == ObjectId::None) {
      const Texture& original = model_.texture(view.texture);
      const Extent size = levelSize(original.size, view.baseMipLevel);
      texture =
          editor_.make(gpu::Texture::New{.size = Extent{size.width, size.height},
                                         .sampleCount = kSamples,
                                         .format = original.format->name,
                                         .usage = texture_usage::kRenderAttachment,
                                         .viewFormats = model_.descriptor<gpu::Texture>(view.texture).viewFormats()});
    }
    return editor_.make(gpu::TextureView::New{.format = view.format->name}, texture);
  }

 private:
  const Model& model_;
  StreamEditor& editor_;
  std::map<std::tuple<ObjectId, uint32_t, uint32_t>, ObjectId> textures_;
};

Variant msaa4x(Subject& subject) {
  const Model& model = subject.model;
  TargetGroups groups(subject);
  groups.linkAttachments(false);
  for (const auto& [id, use] : subject.textures) groups.block(id, obstacleToMultisampling(model.texture(id), use));
  for (const Event* pass : subject.renderPasses()) {
    for (const Attachment& attachment : attachmentsOf(model, *pass)) {
      if (attachment.resolve && subject.textures.at(attachment.resolve->texture).loaded)
        groups.block(attachment.resolve->texture, "is drawn over after a resolve");
    }
  }

  StreamEditor editor(model);
  StandIns standIns(model, editor);
  Variant variant;
  for (const Event* pass : subject.renderPasses()) {
    const std::vector<Attachment> attachments = attachmentsOf(model, *pass);
    const bool single = !attachments.empty() && model.texture(attachments[0].view.texture).samples == 1;
    const std::string obstacle = single ? groups.obstacle(attachments[0].view.texture) : "is already multisampled";
    variant.effects[pass->id] =
        obstacle.empty() ? Effect::on(nameOfTarget(subject, attachments[0])) : Effect::skipped(obstacle);
    if (!obstacle.empty()) continue;
    gpu::RenderPass::Edit changed(editor.call(pass->call));
    for (const Attachment& attachment : attachments) {
      if (!attachment.slot) {
        changed.editDepthStencilAttachment().setView(standIns.viewFor(attachment.view));
        continue;
      }
      auto colour = changed.editColorAttachments()[*attachment.slot];
      colour.setView(standIns.viewFor(attachment.view));
      colour.setResolveTarget(attachment.view.id);
      if (!subject.textures.at(attachment.view.texture).loaded) colour.setStoreOp("discard");
    }
    editor.editPipelines(*pass, [](auto pipeline, ObjectId) { pipeline.setMultisample({.count = kSamples}); });
  }
  shareWithDraws(subject, variant);
  variant.stream = editor.finish();
  return variant;
}

}  // namespace

extern const Recipe kMsaa4x{experiment::kMsaa4x, msaa4x};

}  // namespace framescope::webgpu
