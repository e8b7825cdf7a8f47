#include <fmt/ranges.h>

#include "webgpu/rewrite/experiments/experiment.hpp"
#include "webgpu/rewrite/fragment_stage.hpp"

namespace framescope::webgpu {
namespace {

/// Writes opaque white to every output of the original.
std::string flatShader(const wgsl::EntryPoint& entry) {
  std::vector<std::string> members, values;
  for (const wgsl::IoVariable& output : entry.outputs) {
    if (!output.location) continue;
    const std::string source = output.blendSource ? fmt::format("@blend_src({}) ", *output.blendSource) : "";
    members.push_back(
        fmt::format("@location({}) {}out{}: {}", *output.location, source, members.size(), typeName(output.type)));
    values.push_back(typeName(output.type) + "(1)");
  }
  if (members.empty()) return "@fragment fn $main() { $keep(); }";
  return fmt::format("struct $Out {{ {} }}\n@fragment fn $main() -> $Out {{ $keep(); return $Out({}); }}",
                     fmt::join(members, ", "), fmt::join(values, ", "));
}

class Flattening {
 public:
  explicit Flattening(Subject& subject) : editor(subject.model), subject_(subject) {}

  void makeFlat(gpu::Pipeline::Edit descriptor, ObjectId pipeline) {
    const StageShader shader = subject_.shaders.stage(pipeline, Stage::Fragment);
    if (shader.entry) fragments_.swap(descriptor, shader, flatShader(*shader.entry));
  }

  void flattenPipelines(const std::set<ObjectId>& except) {
    for (const Event* pass : subject_.renderPasses()) {
      editor.editPipelines(*pass, [&](gpu::Pipeline::Edit descriptor, ObjectId pipeline) {
        if (!except.contains(pipeline)) makeFlat(descriptor, pipeline);
      });
    }
  }

  /// The flat draw is timed and leaves depth and stencil alone. Then the real one runs, untimed, and writes them.
  void keepOcclusion(const Event& draw) {
    const ObjectId pipeline = subject_.model.pipeline(draw);
    gpu::Pipeline::Copy descriptor = subject_.model.pipelineOf(draw);
    makeFlat(descriptor, pipeline);
    if (descriptor.depthStencil().hasDepthWriteEnabled()) descriptor.editDepthStencil().setDepthWriteEnabled(false);
    descriptor.editDepthStencil().setStencilWriteMask(0);
    editor.before(draw.call) = editor.switchTo(draw, editor.pipelineLike(pipeline, descriptor));
    editor.after(draw.call) = editor.switchTo(draw, pipeline);
    editor.after(draw.call).emplace_back(subject_.model.call(draw)).event = 0;
  }

  StreamEditor editor;

 private:
  Subject& subject_;
  FragmentSwapper fragments_{editor};
};

/// Whether the fragment shader has a say in the depth or stencil that the pipeline writes.
bool shapesOcclusion(gpu::Pipeline pipeline, const wgsl::EntryPoint& entry) {
  return writesDepthOrStencil(pipeline) &&
         ((entry.function->effects & wgsl::kDiscards) || entry.output("frag_depth") || entry.output("sample_mask") ||
          pipeline.multisample().alphaToCoverageEnabled());
}

Variant shaderFlat(Subject& subject) {
  Variant variant;
  std::set<ObjectId> occluding;
  for (const Event* draw : subject.draws()) {
    const ObjectId pipeline = subject.model.pipeline(*draw);
    const StageShader shader = subject.shaders.stage(pipeline, Stage::Fragment);
    variant.effects[draw->id] =
        shader.entry ? Effect::on()
                     : Effect::skipped(shader.module ? "framescope cannot read its shader" : "has no fragment shader");
    if (shader.entry && shapesOcclusion(subject.model.pipelineOf(*draw), *shader.entry)) occluding.insert(pipeline);
  }
  Flattening whole(subject);
  whole.flattenPipelines({});
  variant.stream = whole.editor.finish();
  if (occluding.empty()) return variant;

  // A cut-out that is flat hides what showed through it, and the draws behind would seem to have got cheaper.
  Flattening careful(subject);
  careful.flattenPipelines(occluding);
  for (const Event* draw : subject.draws()) {
    if (!occluding.contains(subject.model.pipeline(*draw))) continue;
    careful.keepOcclusion(*draw);
    variant.effects[draw->pass] =
        Effect::skipped("its cut-out draws also run unchanged, so that they hide no more than before");
  }
  variant.timed = careful.editor.finish();
  return variant;
}

}  // namespace

extern const Recipe kShaderFlat{experiment::kShaderFlat, shaderFlat};

}  // namespace framescope::webgpu
