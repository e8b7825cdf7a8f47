#include <algorithm>

#include "webgpu/rewrite/experiments/experiment.hpp"
#include "webgpu/rewrite/stream_editor.hpp"

namespace framescope::webgpu {
namespace {

Variant blendOff(Subject& subject) {
  StreamEditor editor(subject.model);
  Variant variant;
  for (const Event* draw : subject.draws()) {
    const ObjectId pipeline = subject.model.pipeline(*draw);
    const Array& targets = subject.model.descriptor(pipeline)["fragment"]["targets"].elements();
    const bool blends = std::ranges::any_of(targets, [](const Value& target) { return target.has("blend"); });
    variant.effects[draw->id] = blends ? Effect::on() : Effect::skipped("does not blend");
    if (!blends) continue;
    for (Value& target : editor.descriptor(pipeline).at("fragment").at("targets").editElements()) target.erase("blend");
  }
  variant.stream = editor.finish();
  return variant;
}

}  // namespace

extern const Recipe kBlendOff{{"blend-off", Probes::Bandwidth, "drawing without blending"}, blendOff};

}  // namespace framescope::webgpu
