#include "webgpu/rewrite/experiments/experiment.hpp"
#include "webgpu/rewrite/stream_editor.hpp"

namespace framescope::webgpu {
namespace {

struct Filtering {
  gpu::FilterMode texels;
  gpu::MipmapFilterMode mips;
  uint32_t anisotropy = 1;

  friend bool operator==(const Filtering&, const Filtering&) = default;
};

bool isSampler(const Model& model, ObjectId id) {
  const Call* creation = model.findCreation(id);
  return creation && creation->op == Op::createSampler;
}

std::map<ObjectId, ShaderUsage> samplerUsages(Subject& subject) {
  const Model& model = subject.model;
  std::map<ObjectId, ShaderUsage> usages;
  for (const Event& event : model.events()) {
    for (const BindingUse& use : subject.shaders.of(event)) {
      if (isSampler(model, use.object)) usages[use.object] |= use.usage;
    }
  }
  for (const Call& group : model.stream().setup) {
    if (group.op != Op::createBindGroup) continue;
    const gpu::BindGroupLayout layout = model.descriptor(gpu::BindGroup(group).layout());
    for (const auto entry : gpu::BindGroup(group).entries()) {
      if (entryOf(layout, entry.binding()).sampler().type() == "non-filtering")
        usages[entry.resource().object()].unfilterable = true;
    }
  }
  return usages;
}

std::string obstacleToFiltering(gpu::Sampler sampler, const ShaderUsage& usage, const Filtering& wanted) {
  const Filtering present{sampler.minFilter(), sampler.mipmapFilter(), std::min(16U, sampler.maxAnisotropy())};
  if (sampler.hasCompare()) return "samples only with depth comparison";
  if (present == wanted && sampler.magFilter() == wanted.texels) return "already filters this way";
  if (usage.unfilterable) return "samples a texture that cannot be filtered";
  return usage.beforeRaster ? "a vertex shader uses its sampler" : "";
}

/// Changes every sampler that can be changed. Those that compare depth, or that a vertex shader uses, are left alone.
Variant withFiltering(Subject& subject, const Filtering& filtering) {
  StreamEditor editor(subject.model);
  std::map<ObjectId, std::string> obstacles;
  for (const auto& [id, usage] : samplerUsages(subject)) {
    obstacles[id] = obstacleToFiltering(subject.model.descriptor<gpu::Sampler>(id), usage, filtering);
    if (!obstacles[id].empty()) continue;
    auto sampler = editor.descriptor<gpu::Sampler>(id);
    sampler.setMinFilter(filtering.texels);
    sampler.setMagFilter(filtering.texels);
    sampler.setMipmapFilter(filtering.mips);
    sampler.setMaxAnisotropy(filtering.anisotropy);
  }
  Variant variant{editor.finish()};
  for (const Event* draw : subject.draws()) {
    Effect& effect = variant.effects[draw->id] = Effect::skipped("samples no texture");
    for (const BindingUse& use : subject.shaders.of(*draw)) {
      if (const auto found = obstacles.find(use.object); found != obstacles.end() && !effect.applies)
        effect = {found->second.empty(), found->second};
    }
  }
  return variant;
}

Variant filterPoint(Subject& subject) { return withFiltering(subject, {.texels = "nearest", .mips = "nearest"}); }
Variant filterBilinear(Subject& subject) { return withFiltering(subject, {.texels = "linear", .mips = "nearest"}); }
Variant filterTrilinear(Subject& subject) { return withFiltering(subject, {.texels = "linear", .mips = "linear"}); }

Variant filterAnisotropic(Subject& subject) {
  return withFiltering(subject, {.texels = "linear", .mips = "linear", .anisotropy = 16});
}

}  // namespace

extern const Recipe kFilterPoint{experiment::kFilterPoint, filterPoint};
extern const Recipe kFilterBilinear{experiment::kFilterBilinear, filterBilinear};
extern const Recipe kFilterTrilinear{experiment::kFilterTrilinear, filterTrilinear};
extern const Recipe kFilterAnisotropic{experiment::kFilterAnisotropic, filterAnisotropic};

}  // namespace framescope::webgpu
