#include "rewrite/experiments/experiment.hpp"
#include "rewrite/experiments/shared/targets.hpp"

namespace framescope::rewrite {
namespace {

std::string_view obstacleToOneSample(const frame::TextureUse& use) {
  if (use.bound) return "is read sample by sample";
  return use.copiedFrom || use.copiedTo ? "is copied with its samples" : obstacleToRemaking(use);
}

/// Draws straight into what was resolved to. Where passes build on each other's picture, it is copied there instead.
void dropResolve(const Subject& subject, const frame::Event& pass, const frame::Attachment& attachment,
                 const frame::View& resolve, StreamEditor& editor) {
  Call& begin = editor.call(pass.call);
  Value& colour = attachment.in(begin.editArg(0));
  colour.erase("resolveTarget");
  colour.at("storeOp") = "store";
  if (!subject.textures.at(attachment.view.texture).loaded) {
    colour.at("view") = resolve.id;
    return;
  }
  const Dict to{{"texture", resolve.texture},
                {"mipLevel", resolve.baseMipLevel},
                {"origin", frame::Origin{0, 0, resolve.baseLayer}.toValue()}};
  const frame::Extent size = subject.model.texture(attachment.view.texture).size;
  editor.after(pass.end).push_back(
      {Op::copyTextureToTexture, begin.self, {Dict{{"texture", attachment.view.texture}}, to, size.toValue()}});
}

}  // namespace

Variant msaaOff(Subject& subject) {
  const frame::Model& model = subject.model;
  TargetGroups groups(subject);
  groups.linkAttachments(false);
  for (const auto& [id, use] : subject.textures) groups.block(id, obstacleToOneSample(use));

  StreamEditor editor(model);
  Variant variant;
  for (const frame::Event* pass : subject.renderPasses()) {
    const std::vector<frame::Attachment> attachments = attachmentsOf(model, *pass);
    const bool multisampled = !attachments.empty() && model.texture(attachments[0].view.texture).samples > 1;
    const std::string obstacle = multisampled ? groups.obstacle(attachments[0].view.texture) : "is not multisampled";
    variant.effects[pass->id] =
        obstacle.empty() ? Effect::on(nameOfTarget(subject, attachments[0])) : Effect::skipped(obstacle);
    if (!obstacle.empty()) continue;
    for (const frame::Attachment& attachment : attachments) {
      editor.descriptor(attachment.view.texture).at("sampleCount") = 1;
      editor.dropContents(attachment.view.texture);
      if (attachment.resolve) dropResolve(subject, *pass, attachment, *attachment.resolve, editor);
    }
    editor.editPipelines(*pass, [](Value& pipeline, ObjectId) { pipeline.erase("multisample"); });
  }
  shareWithDraws(subject, variant);
  variant.stream = editor.finish();
  return variant;
}

}  // namespace framescope::rewrite
