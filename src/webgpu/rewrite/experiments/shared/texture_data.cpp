#include "webgpu/rewrite/experiments/shared/texture_data.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace framescope::webgpu {

TextureData TextureData::of(const Model& model, const Texture& texture) {
  TextureData data{texture};
  for (uint32_t level = 0; level < texture.mipLevels; ++level) {
    const auto layout = TexelLayout::of(texture, {.size = texture.mipSize(level)});
    data.levels.emplace_back(texture.size.layers, Bytes(layout.rowBytes * layout.rows));
  }
  for (const Call* step : model.contents(texture.id)) {
    const auto region = TextureRegion::from(step->arg(0));
    const Bytes bytes = step->arg(1).blob().read();
    const uint64_t offset = TexelLayout::of(texture, region).rowBytes * (region.origin.y / texture.format->blockHeight);
    if (region.mipLevel >= texture.mipLevels || region.origin.z >= texture.size.layers ||
        offset + bytes.size() > data.levels[region.mipLevel][0].size()) {
      throw inputError("the capture is damaged: some contents do not fit texture {}", numberOf(texture.id));
    }
    std::ranges::copy(bytes, data.levels[region.mipLevel][region.origin.z].data() + offset);
  }
  return data;
}

Calls TextureData::contentsSteps() const {
  Calls steps;
  for (const TextureRegion& band : bandsOf(texture)) {
    const auto layout = TexelLayout::of(texture, band);
    const uint8_t* first =
        levels[band.mipLevel][band.origin.z].data() + layout.rowBytes * (band.origin.y / texture.format->blockHeight);
    steps.push_back(
        {Op::contents, texture.id, {band.toValue(), Blob(Bytes(first, first + layout.rowBytes * layout.rows))}});
  }
  return steps;
}

}  // namespace framescope::webgpu
