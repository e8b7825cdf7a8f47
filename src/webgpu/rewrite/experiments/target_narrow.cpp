#include "base/units.hpp"
#include "webgpu/rewrite/experiments/experiment.hpp"
#include "webgpu/rewrite/experiments/shared/targets.hpp"

namespace framescope::webgpu {
namespace {

/// The format with the same channels and half the bits in each. Empty if there is none.
std::string narrowerFormat(const TextureFormat& format) {
  if (format.integer() || format.depthOrStencil() || format.compressed() || format.type == ChannelType::Snorm)
    return "";
  const std::string_view channels = format.channels == 1 ? "r" : format.channels == 2 ? "rg" : "rgba";
  if (format.blockBytes == 4 * format.channels) return fmt::format("{}16float", channels);
  return format.blockBytes == 2 * format.channels ? fmt::format("{}8unorm", channels) : "";
}

void narrowTexture(StreamEditor& editor, const Texture& texture) {
  editor.descriptor<gpu::Texture>(texture.id).setFormat(narrowerFormat(*texture.format));
  editor.descriptor<gpu::Texture>(texture.id).eraseViewFormats();
  editor.editViews(texture.id, [](auto view) { view.eraseFormat(); });
  editor.dropContents(texture.id);
}

Variant targetNarrow(Subject& subject) {
  const Model& model = subject.model;
  TargetGroups groups(subject);
  groups.linkCopies();
  for (const Event* pass : subject.renderPasses()) {
    for (const Attachment& attachment : attachmentsOf(model, *pass))
      groups.link(attachment.view.texture, attachment.resolve.value_or(attachment.view).texture);
  }
  for (const auto& [id, use] : subject.textures) {
    const TextureFormat& format = *model.texture(id).format;
    groups.block(id, narrowerFormat(format).empty()
                         ? fmt::format("is {}, which has no form with half the bits", format.name)
                         : obstacleToRemaking(use));
  }

  StreamEditor editor(model);
  for (const auto& [id, texture] : model.textures()) {
    if (groups.changes(id)) narrowTexture(editor, texture);
  }
  dropReadbacks(subject, groups, editor);
  Variant variant;
  for (const Event* pass : subject.renderPasses()) {
    std::map<uint32_t, std::string> formats;
    std::vector<std::string> names;
    std::string reason = "draws no colour";
    for (const Attachment& attachment : attachmentsOf(model, *pass)) {
      if (!attachment.slot) continue;
      reason = groups.obstacle(attachment.view.texture);
      if (!reason.empty()) continue;
      formats[*attachment.slot] = narrowerFormat(*attachment.view.format);
      names.push_back(nameOfTarget(subject, attachment) + " in " + formats[*attachment.slot]);
    }
    variant.effects[pass->id] = names.empty() ? Effect::skipped(reason) : Effect::on(listOfNames(names));
    editor.editPipelines(*pass, [&](gpu::Pipeline::Edit pipeline, ObjectId) {
      for (const auto& [slot, format] : formats) pipeline.editFragment().editTargets()[slot].setFormat(format);
    });
  }
  shareWithDraws(subject, variant);
  variant.stream = editor.finish();
  return variant;
}

}  // namespace

extern const Recipe kTargetNarrow{experiment::kTargetNarrow, targetNarrow};

}  // namespace framescope::webgpu
