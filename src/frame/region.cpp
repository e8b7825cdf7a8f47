#include "frame/region.hpp"

#include <algorithm>

namespace framescope::frame {

TextureRegion TextureRegion::from(const Value& value) {
  return {value["mipLevel"].u32(), std::string(value["aspect"].text("all")), Origin::from(value["origin"]),
          Extent::from(value["size"])};
}

Value TextureRegion::toValue() const {
  return Dict{{"mipLevel", mipLevel}, {"aspect", aspect}, {"origin", origin.toValue()}, {"size", size.toValue()}};
}

TexelLayout TexelLayout::of(const Texture& texture, const TextureRegion& region) {
  const TextureFormat& format = *texture.format;
  TexelLayout layout{.stencil = region.aspect == "stencil-only" || format.name == "stencil8"};
  layout.loadedByShader = texture.samples > 1 || (format.depth && !layout.stencil && format.name != "depth16unorm");
  if (layout.loadedByShader) {
    layout.blockBytes = texture.samples * (format.depthOrStencil() ? 4 : 16);
  } else {
    layout.blockBytes = layout.stencil ? 1 : format.blockBytes;
  }
  layout.rowBytes = (uint64_t{region.size.width} + format.blockWidth - 1) / format.blockWidth * layout.blockBytes;
  layout.rows = (region.size.height + format.blockHeight - 1) / format.blockHeight;
  return layout;
}

Extent levelSize(Extent size, uint32_t level) {
  return {std::max(1U, size.width >> level), std::max(1U, size.height >> level), size.layers};
}

std::vector<std::string> aspectsOf(const Texture& texture) {
  std::vector<std::string> aspects;
  if (texture.format->depth) aspects.emplace_back("depth-only");
  if (texture.format->stencil) aspects.emplace_back("stencil-only");
  if (aspects.empty()) aspects.emplace_back("all");
  return aspects;
}

std::vector<TextureRegion> bandsOf(const Texture& texture, uint32_t mipLevel, uint32_t layer,
                                   const std::string& aspect) {
  const Extent mip = texture.mipSize(mipLevel);
  TextureRegion band{mipLevel, aspect, {0, 0, layer}, {mip.width, mip.height, 1}};
  const uint64_t rowBytes = std::max<uint64_t>(1, TexelLayout::of(texture, band).rowBytes);
  const uint32_t height = std::max<uint64_t>(1, Blob::kPieceBytes / rowBytes) * texture.format->blockHeight;
  std::vector<TextureRegion> bands;
  for (; band.origin.y < mip.height; band.origin.y += band.size.height) {
    band.size.height = std::min(height, mip.height - band.origin.y);
    bands.push_back(band);
  }
  return bands;
}

std::vector<TextureRegion> bandsOf(const Texture& texture) {
  std::vector<TextureRegion> all;
  for (uint32_t level = 0; level < texture.mipLevels; ++level) {
    for (const std::string& aspect : aspectsOf(texture)) {
      for (uint32_t layer = 0; layer < texture.mipSize(level).layers; ++layer) {
        const std::vector<TextureRegion> bands = bandsOf(texture, level, layer, aspect);
        all.insert(all.end(), bands.begin(), bands.end());
      }
    }
  }
  return all;
}

}  // namespace framescope::frame
