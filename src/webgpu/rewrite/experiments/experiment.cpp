#include "webgpu/rewrite/experiments/experiment.hpp"

namespace framescope::webgpu {

#define FRAMESCOPE_EXPERIMENT(recipe) extern const Recipe recipe;
#include "webgpu/rewrite/experiments/list.inc"
#undef FRAMESCOPE_EXPERIMENT

std::span<const Recipe> recipes() {
#define FRAMESCOPE_EXPERIMENT(recipe) recipe,
  static const Recipe kRecipes[] = {
#include "webgpu/rewrite/experiments/list.inc"
  };
#undef FRAMESCOPE_EXPERIMENT
  return kRecipes;
}

std::span<const Experiment> experiments() {
  static const std::vector<Experiment> kExperiments(recipes().begin(), recipes().end());
  return kExperiments;
}

std::span<const Experiment> Model::experiments() const { return webgpu::experiments(); }

std::vector<const Event*> Subject::renderPasses() const {
  std::vector<const Event*> passes;
  for (const Event& event : model.events()) {
    if (model.call(event).op == Op::beginRenderPass) passes.push_back(&event);
  }
  return passes;
}

std::vector<const Event*> Subject::draws() const {
  std::vector<const Event*> found;
  for (const Event& event : model.events()) {
    if (event.kind == EventKind::Draw) found.push_back(&event);
  }
  return found;
}

std::string Subject::nameOf(ObjectId resource) const {
  const std::string name = model.nameOfResource(resource);
  return name.substr(name.ends_with('\'') ? name.find('\'') : 0);
}

}  // namespace framescope::webgpu
