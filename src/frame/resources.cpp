#include "frame/resources.hpp"

#include <algorithm>

#include <fmt/format.h>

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

}  // namespace framescope::frame
