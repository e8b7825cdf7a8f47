#include <algorithm>

#include "webgpu/rewrite/experiments/experiment.hpp"
#include "webgpu/rewrite/experiments/shared/sampled_textures.hpp"

namespace framescope::webgpu {
namespace {

/// Halves their width and height `times` times.
Variant withSmallerTextures(Subject& subject, uint32_t times) {
  const auto obstacle = [&](const Texture& texture, const TextureUse& use) -> std::string {
    const Extent size = levelSize(texture.size, times);
    if (size == texture.size) return "is a single texel";
    if (use.shaders.loaded && !use.shaders.measured) return "is read by texel coordinates";
    const bool hasLevel = texture.mipLevels > times && size.width % texture.format->blockWidth == 0 &&
                          size.height % texture.format->blockHeight == 0;
    return hasLevel || canResample(*texture.format)
               ? ""
               : fmt::format("is {}, which cannot be resized", texture.format->name);
  };
  return withTextures(subject, obstacle, [&](TextureData& data) {
    Texture& texture = data.texture;
    const uint32_t dropped = std::min(times, texture.mipLevels - 1);
    data.levels.erase(data.levels.begin(), data.levels.begin() + dropped);
    if (dropped < times) {
      for (Bytes& layer : data.levels[0])
        layer = resample(*texture.format, layer, levelSize(texture.size, dropped), levelSize(texture.size, times));
    }
    texture.size = levelSize(texture.size, times);
    texture.mipLevels -= dropped;
  });
}

Variant texturesHalf(Subject& subject) { return withSmallerTextures(subject, 1); }
Variant texturesQuarter(Subject& subject) { return withSmallerTextures(subject, 2); }

}  // namespace

extern const Recipe kTexturesHalf{experiment::kTexturesHalf, texturesHalf};
extern const Recipe kTexturesQuarter{experiment::kTexturesQuarter, texturesQuarter};

}  // namespace framescope::webgpu
