#include <algorithm>
#include <bit>
#include <set>

#include "webgpu/model/descriptor_edits.hpp"
#include "webgpu/rewrite/experiments/experiment.hpp"
#include "webgpu/rewrite/experiments/shared/sampled_textures.hpp"

namespace framescope::webgpu {
namespace {

std::string obstacleToMipmaps(const Texture& texture, const TextureUse& use) {
  if (texture.mipLevels > 1) return "already has mipmaps";
  if (texture.size.width == 1 && texture.size.height == 1) return "is a single texel";
  if (!use.shaders.sampled) return "is read by texel coordinates";
  return canResample(*texture.format) ? "" : fmt::format("is {}, which cannot be resized", texture.format->name);
}

void addMipmaps(TextureData& data) {
  Texture& texture = data.texture;
  texture.mipLevels = std::bit_width(std::max(texture.size.width, texture.size.height));
  for (uint32_t level = 1; level < texture.mipLevels; ++level) {
    data.levels.emplace_back();
    for (const Bytes& layer : data.levels[level - 1]) {
      data.levels[level].push_back(
          resample(*texture.format, layer, levelSize(texture.size, level - 1), levelSize(texture.size, level)));
    }
  }
}

Variant mipmaps(Subject& subject) {
  Variant variant = withTextures(subject, obstacleToMipmaps, addMipmaps);
  // Some engines hold the sampler of a texture without mipmaps to the first level.
  std::set<ObjectId> bound;
  for (const Event* draw : subject.draws()) {
    if (!variant.effects[draw->id].applies) continue;
    for (const BindingUse& use : subject.shaders.of(*draw)) bound.insert(use.object);
  }
  for (Call& call : variant.stream.setup) {
    if (call.op == Op::createSampler && bound.contains(call.result) && gpu::Sampler(call).lodMaxClamp() == 0)
      gpu::Sampler::Edit(call).eraseLodMaxClamp();
  }
  return variant;
}

}  // namespace

extern const Recipe kMipmaps{experiment::kMipmaps, mipmaps};

}  // namespace framescope::webgpu
