#include <algorithm>

#include "webgpu/rewrite/experiments/experiment.hpp"
#include "webgpu/rewrite/experiments/shared/sampled_textures.hpp"

namespace framescope::webgpu {
namespace {

bool isOpaque(const Bytes& texels) {
  for (size_t alpha = 3; alpha < texels.size(); alpha += 4) {
    if (texels[alpha] != 255) return false;
  }
  return true;
}

void compress(TextureData& data) {
  Texture& texture = data.texture;
  const TextureFormat* compressed = bcFormatFor(*texture.format, std::ranges::all_of(data.levels[0], isOpaque));
  for (uint32_t level = 0; level < texture.mipLevels; ++level) {
    for (Bytes& layer : data.levels[level])
      layer = compressBc(*texture.format, *compressed, layer, levelSize(texture.size, level));
  }
  texture.format = compressed;
}

Variant texturesBc(Subject& subject) {
  const auto obstacle = [&](const Texture& texture, const TextureUse&) -> std::string {
    if (texture.format->compressed()) return "is already compressed";
    if (!subject.hasBc) return "cannot be compressed for an adapter without BC formats";
    if (!bcFormatFor(*texture.format, true))
      return fmt::format("is {}, and only 8-bit colour is compressed", texture.format->name);
    return texture.size.width % 4 == 0 && texture.size.height % 4 == 0 ? "" : "is not a whole number of 4x4 blocks";
  };
  return withTextures(subject, obstacle, compress);
}

}  // namespace

extern const Recipe kTexturesBc{experiment::kTexturesBc, texturesBc};

}  // namespace framescope::webgpu
