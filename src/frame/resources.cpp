#include "frame/resources.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace framescope::frame {
namespace {

const Value& component(const Value& value, size_t index, std::string_view key) {
  return value.getIf<Array>() ? value[index] : value[key];
}

}  // namespace

Extent Extent::from(const Value& value) {
  return {component(value, 0, "width").u32(1), component(value, 1, "height").u32(1),
          component(value, 2, "depthOrArrayLayers").u32(1)};
}

Origin Origin::from(const Value& value) {
  return {component(value, 0, "x").u32(), component(value, 1, "y").u32(), component(value, 2, "z").u32()};
}

Buffer Buffer::from(const Call& creation) {
  return {creation.result, std::string(creation.label()), creation.arg(0)["size"].u64(),
          creation.arg(0)["usage"].u32()};
}

Texture Texture::from(const Call& creation) {
  const Value& descriptor = creation.arg(0);
  return {.id = creation.result,
          .label = std::string(creation.label()),
          .size = Extent::from(descriptor["size"]),
          .format = &formatNamed(descriptor["format"].text()),
          .dimension = std::string(descriptor["dimension"].text("2d")),
          .mipLevels = std::min(descriptor["mipLevelCount"].u32(1), kMostMipLevels),
          .samples = descriptor["sampleCount"].u32(1),
          .usage = descriptor["usage"].u32(),
          .canvas = descriptor.has("canvas"),
          .premultiplied = descriptor["canvas"]["alphaMode"].text() == "premultiplied",
          .displayP3 = descriptor["canvas"]["colorSpace"].text() == "display-p3",
          .extendedRange = descriptor["canvas"]["toneMapping"]["mode"].text() == "extended"};
}

Extent Texture::mipSize(uint32_t level) const {
  const auto shrunk = [&](uint32_t length, uint32_t block) {
    return (std::max(1U, length >> std::min(level, kMostMipLevels - 1)) + block - 1) / block * block;
  };
  return {shrunk(size.width, format->blockWidth), shrunk(size.height, format->blockHeight),
          dimension == "3d" ? shrunk(size.layers, 1) : size.layers};
}

uint64_t Texture::bytes() const {
  // The stencil of depth24plus-stencil8 shares the depth's four bytes.
  const uint32_t blockBytes = format->blockBytes + (format->name == "depth32float-stencil8" ? 1 : 0);
  uint64_t blocks = 0;
  for (uint32_t level = 0; level < mipLevels; ++level) {
    const Extent mip = mipSize(level);
    blocks += uint64_t{mip.width / format->blockWidth} * (mip.height / format->blockHeight) * mip.layers;
  }
  return blocks * blockBytes * samples;
}

std::string Texture::description() const {
  std::string text = fmt::format("{}x{}", size.width, size.height);
  if (size.layers > 1) text += fmt::format("x{}", size.layers);
  text += fmt::format(" {}", format->name);
  if (mipLevels > 1) text += fmt::format(", {} mips", mipLevels);
  if (samples > 1) text += fmt::format(", {} samples", samples);
  return text;
}

View View::from(const Call& creation, const Texture& texture) {
  const Value& descriptor = creation.arg(0);
  const bool layered = texture.dimension == "2d" && texture.size.layers > 1;
  View view{.id = creation.result,
            .texture = texture.id,
            .format = descriptor.has("format") ? &formatNamed(descriptor["format"].text()) : texture.format,
            .dimension =
                std::string(descriptor["dimension"].text(layered ? std::string_view("2d-array") : texture.dimension)),
            .aspect = std::string(descriptor["aspect"].text("all")),
            .baseMipLevel = descriptor["baseMipLevel"].u32(),
            .baseLayer = descriptor["baseArrayLayer"].u32()};
  view.mipLevels = descriptor["mipLevelCount"].u32(texture.mipLevels - view.baseMipLevel);
  const uint32_t single = view.dimension == "cube" ? 6 : 1;
  view.layers = descriptor["arrayLayerCount"].u32(
      view.dimension.ends_with("array") ? texture.size.layers - view.baseLayer : single);
  return view;
}

}  // namespace framescope::frame
