#include <algorithm>

#include "webgpu/rewrite/experiments/experiment.hpp"
#include "webgpu/rewrite/stream_editor.hpp"

namespace framescope::webgpu {
namespace {

Variant blendOff(Subject& subject) {
  StreamEditor editor(subject.model);
  Variant variant;
  for (const Event* draw : subject.draws()) {
    const auto targets = subject.model.pipelineOf(*draw).fragment().targets();
    const bool blends = std::ranges::any_of(targets, &gpu::ColorTargetState::hasBlend);
    variant.effects[draw->id] = blends ? Effect::on() : Effect::skipped("does not blend");
    if (!blends) continue;
    auto pipeline = editor.descriptor<gpu::Pipeline>(subject.model.pipeline(*draw));
    for (auto target : pipeline.editFragment().editTargets()) target.eraseBlend();
  }
  variant.stream = editor.finish();
  return variant;
}

}  // namespace

extern const Recipe kBlendOff{experiment::kBlendOff, blendOff};

}  // namespace framescope::webgpu
