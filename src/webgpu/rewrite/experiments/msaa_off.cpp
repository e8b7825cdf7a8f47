#include "webgpu/rewrite/experiments/experiment.hpp"
#include "webgpu/rewrite/experiments/shared/targets.hpp"

namespace framescope::webgpu {
namespace {

std::string_view obstacleToOneSample(const TextureUse& use) {
  if (use.bound) return "is read sample by sample";
  return use.copiedFrom || use.copiedTo ? "is copied with its samples" : obstacleToRemaking(use);
}

/// Draws straight into what was resolved to. Where passes build on each other's picture, it is copied there instead.
void dropResolve(const Subject& subject, const Event& pass, const Attachment& attachment, const View& resolve,
                 StreamEditor& editor) {
  Call& begin = editor.call(pass.call);
  auto colour = gpu::RenderPass::Edit(begin).editColorAttachments()[attachment.slot.value()];
  colour.eraseResolveTarget();
  colour.setStoreOp("store");
  if (!subject.textures.at(attachment.view.texture).loaded) return colour.setView(resolve.id);
  const gpu::TexelCopyTextureInfo::New from{attachment.view.texture},
      to{resolve.texture, resolve.baseMipLevel, Origin{0, 0, resolve.baseLayer}};
  const Extent size = subject.model.texture(attachment.view.texture).size;
  editor.after(pass.end).push_back({Op::copyTextureToTexture, begin.self, {from, to, size.toValue()}});
}

Variant msaaOff(Subject& subject) {
  const Model& model = subject.model;
  TargetGroups groups(subject);
  groups.linkAttachments(false);
  for (const auto& [id, use] : subject.textures) groups.block(id, obstacleToOneSample(use));

  StreamEditor editor(model);
  Variant variant;
  for (const Event* pass : subject.renderPasses()) {
    const std::vector<Attachment> attachments = attachmentsOf(model, *pass);
    const bool multisampled = !attachments.empty() && model.texture(attachments[0].view.texture).samples > 1;
    const std::string obstacle = multisampled ? groups.obstacle(attachments[0].view.texture) : "is not multisampled";
    variant.effects[pass->id] =
        obstacle.empty() ? Effect::on(nameOfTarget(subject, attachments[0])) : Effect::skipped(obstacle);
    if (!obstacle.empty()) continue;
    for (const Attachment& attachment : attachments) {
      editor.descriptor<gpu::Texture>(attachment.view.texture).setSampleCount(1);
      editor.dropContents(attachment.view.texture);
      if (attachment.resolve) dropResolve(subject, *pass, attachment, *attachment.resolve, editor);
    }
    editor.editPipelines(*pass, [](auto pipeline, ObjectId) { pipeline.eraseMultisample(); });
  }
  shareWithDraws(subject, variant);
  variant.stream = editor.finish();
  return variant;
}

}  // namespace

extern const Recipe kMsaaOff{experiment::kMsaaOff, msaaOff};

}  // namespace framescope::webgpu
