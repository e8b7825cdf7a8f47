#include "webgpu/rewrite/shaders.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"

namespace framescope::webgpu {

const StageCode& Shaders::operator[](Stage stage) const {
  const auto found = std::ranges::find(stages, stage, &StageCode::stage);
  if (found == stages.end()) throw inputError("this event has no {} shader", stageName(stage));
  return *found;
}

StageCode& Shaders::operator[](Stage stage) { return stages[&std::as_const(*this)[stage] - stages.data()]; }

Shaders shadersOf(const Model& model, const Event& event) {
  if (!event.isWork()) {
    throw inputError("event {} is a {}, and only draws and dispatches run shaders. `framescope events` lists them",
                     event.id, nameOf(event.kind));
  }
  Shaders shaders;
  for (const Stage stage : {Stage::Vertex, Stage::Fragment, Stage::Compute}) {
    const auto state = stageOf(model.pipelineOf(event), stage);
    if (!state) continue;
    const auto module = model.descriptor(state.module());
    shaders.stages.push_back(
        {stage, std::string(module.code()), std::string(state.entryPoint()), std::string(module.label())});
  }
  return shaders;
}

std::vector<uint32_t> freeBindings(const Model& model, const Event& event, size_t count) {
  std::set<uint32_t> taken;
  for (const Binding& binding : model.bindings(event)) {
    if (binding.group == 0) taken.insert(binding.binding);
  }
  std::vector<uint32_t> free;
  for (uint32_t binding = 0; free.size() < count; ++binding) {
    if (!taken.contains(binding)) free.push_back(binding);
  }
  return free;
}

}  // namespace framescope::webgpu
