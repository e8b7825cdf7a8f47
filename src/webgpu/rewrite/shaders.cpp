#include "webgpu/rewrite/shaders.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "shader/wgsl/outline.hpp"

namespace framescope::webgpu {
namespace {

/// Absent unless the front end can read every stage.
decltype(Shaders::used) bindingsUsedBy(const Shaders& shaders) {
  std::set<std::pair<uint32_t, uint32_t>> used;
  for (const StageCode& code : shaders.stages) {
    const wgsl::Module module(code.source);
    const wgsl::EntryPoint* entry = module.findEntryPoint(code.stage, code.entryPoint);
    if (!entry) return std::nullopt;
    for (const wgsl::Binding& binding : entry->bindings) used.emplace(binding.group, binding.binding);
  }
  return used;
}

}  // namespace

const StageCode& Shaders::operator[](Stage stage) const {
  const auto found = std::ranges::find(stages, stage, &StageCode::stage);
  if (found == stages.end()) throw inputError("this event has no {} shader", stageName(stage));
  return *found;
}

StageCode& Shaders::operator[](Stage stage) { return stages[&std::as_const(*this)[stage] - stages.data()]; }

std::shared_ptr<const shader::outline::Program> Model::outlineOf(const StageCode& code) const {
  const wgsl::Module module(code.source);
  const wgsl::EntryPoint* entry = module.findEntryPoint(code.stage, code.entryPoint);
  return entry ? wgsl::outlineOf(module, *entry) : nullptr;
}

std::vector<StageCode> Model::stagesOf(const Event& event) const {
  if (!event.isWork()) {
    throw inputError("event {} is a {}, and only draws and dispatches run shaders. `framescope events` lists them",
                     event.id, frame::nameOf(event.kind));
  }
  std::vector<StageCode> stages;
  for (const Stage stage : {Stage::Vertex, Stage::Fragment, Stage::Compute}) {
    const auto state = stageOf(pipelineOf(event), stage);
    if (!state) continue;
    const auto module = descriptor(state.module());
    stages.push_back({stage, std::string(module.code()), std::string(state.entryPoint()), std::string(module.label())});
  }
  return stages;
}

Shaders shadersOf(const Model& model, const Event& event, const Change* change) {
  if (!change) return {model.stagesOf(event)};
  Shaders shaders{std::get<ShaderEdit>(change->parameters).appliedTo(model.stagesOf(event))};
  // An edit may drop its last use of a binding, which an automatic layout then lacks.
  shaders.used = bindingsUsedBy(shaders);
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
