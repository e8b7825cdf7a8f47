#include <algorithm>
#include <bit>
#include <cmath>

#include "frame/region.hpp"
#include "shader/wgsl/profile/half_resolution.hpp"
#include "webgpu/rewrite/experiments/experiment.hpp"
#include "webgpu/rewrite/experiments/shared/targets.hpp"

namespace framescope::webgpu {
namespace {

std::string_view obstacleToHalving(const Texture& texture, const TextureUse& use) {
  const Extent half = levelSize(texture.size, 1);
  if (half == texture.size) return "is a single pixel";
  if (std::cmp_greater(texture.mipLevels, std::bit_width(std::max(half.width, half.height))))
    return "has a full chain of mipmaps";
  return use.copiedInPart ? "is copied in part" : obstacleToRemaking(use);
}

void halveRectangles(StreamEditor& editor, const Event& pass, Extent from) {
  const Extent to = levelSize(from, 1);
  for (uint32_t index = pass.call; index < pass.end; ++index) {
    Call& call = editor.call(index);
    if (call.op != Op::setViewport && call.op != Op::setScissorRect) continue;
    for (const size_t axis : {0, 1}) {
      const auto scaled = [&](double at) {
        const double exact = axis == 0 ? at * to.width / from.width : at * to.height / from.height;
        return call.op == Op::setViewport ? exact : std::floor(exact);
      };
      const double start = call.arg(axis).number(), end = start + call.arg(axis + 2).number();
      call.editArg(axis) = scaled(start);
      call.editArg(axis + 2) = scaled(end) - scaled(start);
    }
  }
}

/// A page would halve the sizes in its uniforms too. Nothing tells which those are, so its shaders make up for them.
class HalvedShaders {
 public:
  HalvedShaders(Subject& subject, StreamEditor& editor) : subject_(subject), editor_(editor) {}

  void useIn(const Event& pass) {
    editor_.editPipelines(pass, [&](gpu::Pipeline::Edit descriptor, ObjectId pipeline) {
      const StageShader shader = subject_.shaders.stage(pipeline, Stage::Fragment);
      if (!shader.entry) return;
      const auto [module, isNew] = modules_.try_emplace(shader.entry, descriptor.fragment().module());
      if (const auto source = isNew ? forHalfResolution(*shader.module, *shader.entry) : std::nullopt)
        module->second = editor_.make(gpu::ShaderModule::New{.code = *source});
      descriptor.editFragment().setModule(module->second);
    });
  }

 private:
  Subject& subject_;
  StreamEditor& editor_;
  std::map<const wgsl::EntryPoint*, ObjectId> modules_;
};

Variant resolutionHalf(Subject& subject) {
  const Model& model = subject.model;
  TargetGroups groups(subject);
  groups.linkAttachments(true);
  groups.linkCopies();
  for (const auto& [id, use] : subject.textures) groups.block(id, obstacleToHalving(model.texture(id), use));

  StreamEditor editor(model);
  for (const auto& [id, texture] : model.textures()) {
    if (!groups.changes(id)) continue;
    editor.descriptor<gpu::Texture>(id).setSize(levelSize(texture.size, 1));
    editor.dropContents(id);
  }
  dropReadbacks(subject, groups, editor);
  HalvedShaders shaders(subject, editor);
  Variant variant;
  for (const Event& event : model.events()) {
    Call& call = editor.call(event.call);
    if (const gpu::CopyTextureToTexture copy{call};
        call.op == Op::copyTextureToTexture && groups.changes(copy.source().texture()))
      call.editArg(2) = levelSize(copy.copySize(), 1).toValue();
    const std::vector<Attachment> attachments = attachmentsOf(model, event);
    if (attachments.empty()) continue;
    const View& first = attachments[0].view;
    const bool changes = groups.changes(first.texture);
    variant.effects[event.id] =
        changes ? Effect::on(nameOfTarget(subject, attachments[0])) : Effect::skipped(groups.obstacle(first.texture));
    if (!changes) continue;
    halveRectangles(editor, event, levelSize(model.texture(first.texture).size, first.baseMipLevel));
    shaders.useIn(event);
  }
  shareWithDraws(subject, variant);
  variant.stream = editor.finish();
  return variant;
}

}  // namespace

extern const Recipe kResolutionHalf{experiment::kResolutionHalf, resolutionHalf};

}  // namespace framescope::webgpu
