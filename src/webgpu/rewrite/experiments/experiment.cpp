#include "webgpu/rewrite/experiments/experiment.hpp"

#include <algorithm>

namespace framescope::webgpu {
namespace {

constexpr Experiment kExperiments[] = {
    {"viewport-1x1", Probes::Rasterisation, "", viewport1x1},
    {"resolution-half", Probes::Resolution, "half the width and height for {}", resolutionHalf},
    {"msaa-off", Probes::Bandwidth, "no MSAA on {}", msaaOff},
    {"msaa-4x", Probes::Bandwidth, "4x MSAA on {}", msaa4x},
    {"target-narrow", Probes::Bandwidth, "drawing to {}", targetNarrow},
    {"filter-point", Probes::Textures, "point filtering", filterPoint},
    {"filter-bilinear", Probes::Textures, "bilinear filtering", filterBilinear},
    {"filter-trilinear", Probes::Textures, "trilinear filtering", filterTrilinear},
    {"filter-anisotropic", Probes::Textures, "anisotropic filtering", filterAnisotropic},
    {"mipmaps", Probes::Textures, "generating mipmaps for {}", mipmaps},
    {"textures-half", Probes::Textures, "half the width and height for {}", texturesHalf},
    {"textures-quarter", Probes::Textures, "a quarter of the width and height for {}", texturesQuarter},
    {"textures-bc", Probes::Textures, "BC compression of {}", texturesBc},
    {"blend-off", Probes::Bandwidth, "drawing without blending", blendOff},
    {"shader-flat", Probes::Shading, "", shaderFlat},
};

}  // namespace

std::span<const Experiment> experiments() { return kExperiments; }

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

std::string listOfNames(const std::vector<std::string>& names) {
  std::vector<std::string> distinct;
  for (const std::string& name : names) {
    if (!name.empty() && std::ranges::find(distinct, name) == distinct.end()) distinct.push_back(name);
  }
  if (distinct.size() < 2) return distinct.empty() ? "" : distinct[0];
  if (distinct.size() == 2) return distinct[0] + " and " + distinct[1];
  return fmt::format("{}, {} and {}", distinct[0], distinct[1],
                     distinct.size() == 3 ? distinct[2] : fmt::format("{} more", distinct.size() - 2));
}

}  // namespace framescope::webgpu
