#include "frame/texels.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "base/error.hpp"
#include "base/half.hpp"
#include "frame/canvas_colour.hpp"

namespace framescope::frame {
namespace {

uint32_t loadBits(const uint8_t* bytes, size_t size) {
  uint32_t bits = 0;
  std::memcpy(&bits, bytes, size);
  return bits;
}

/// An unsigned float of 11 or 10 bits is the top of a positive half.
double smallFloat(uint32_t bits, int mantissaBits) { return halfValue((bits << (10 - mantissaBits)) & 0x7fff); }

double decodeChannel(ChannelType type, uint32_t bits, uint32_t width) {
  const auto withSign = static_cast<double>(static_cast<int32_t>(bits << (32 - width)) >> (32 - width));
  switch (type) {
    case ChannelType::Unorm:
      return bits / static_cast<double>((uint64_t{1} << width) - 1);
    case ChannelType::Snorm:
      return std::max(-1.0, withSign / ((1U << (width - 1)) - 1));
    case ChannelType::Uint:
      return bits;
    case ChannelType::Sint:
      return withSign;
    case ChannelType::Float:
      return width == 16 ? halfValue(bits) : std::bit_cast<float>(bits);
  }
  return 0;
}

Texel decodePacked(const TextureFormat& format, uint32_t bits) {
  if (format.name == "rg11b10ufloat")
    return {smallFloat(bits, 6), smallFloat(bits >> 11, 6), smallFloat(bits >> 22, 5), 1};
  if (format.name == "rgb9e5ufloat") {
    const auto channel = [&](int shift) {
      return std::ldexp((bits >> shift) & 511, static_cast<int>(bits >> 27) - 24);
    };
    return {channel(0), channel(9), channel(18), 1};
  }
  const auto channel = [&](int shift) { return decodeChannel(format.type, (bits >> shift) & 1023, 10); };
  return {channel(0), channel(10), channel(20), decodeChannel(format.type, bits >> 30, 2)};
}

}  // namespace

Texel decodeTexel(const TextureFormat& format, const TexelLayout& layout, const uint8_t* bytes) {
  Texel texel{0, 0, 0, 1};
  if (layout.stencil) return {static_cast<double>(bytes[0]), 0, 0, 1};
  if (!layout.loadedByShader && (format.channels == 3 || format.name.starts_with("rgb10"))) {
    return decodePacked(format, loadBits(bytes, 4));
  }
  const ChannelType type = layout.loadedByShader && !format.integer() ? ChannelType::Float : format.type;
  const uint32_t size = layout.loadedByShader ? 4 : format.blockBytes / format.channels;
  for (uint32_t channel = 0; channel < format.channels; ++channel) {
    texel[channel] = decodeChannel(type, loadBits(bytes + channel * size, size), size * 8);
  }
  if (!layout.loadedByShader && format.name.starts_with("bgra")) std::swap(texel[0], texel[2]);
  return texel;
}

double encodeSrgb(double linear) {
  return linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
}

Texel meanTexel(const TextureFormat& format, const TexelLayout& layout, uint32_t samples, const uint8_t* bytes) {
  if (samples == 1) return decodeTexel(format, layout, bytes);
  Texel mean{};
  for (uint32_t sample = 0; sample < samples; ++sample) {
    const Texel texel = decodeTexel(format, layout, bytes + sample * layout.blockBytes / samples);
    for (size_t channel = 0; channel < mean.size(); ++channel) mean[channel] += texel[channel] / samples;
  }
  // The shader that loaded the samples undid their sRGB.
  for (size_t channel = 0; format.srgb && channel < 3; ++channel) mean[channel] = encodeSrgb(mean[channel]);
  return mean;
}

Image canvasImage(const Texture& texture, ByteView bytes) {
  const TexelLayout layout = TexelLayout::of(texture, {.size = texture.size});
  if (texture.format->compressed() || bytes.size() != layout.rowBytes * layout.rows) {
    throw inputError("the capture is damaged: a canvas's bytes do not fit its size");
  }
  Image image{texture.size.width, texture.size.height};
  image.rgba.reserve(size_t{4} * image.width * image.height);
  bool clipped = false;
  for (size_t offset = 0; offset < bytes.size(); offset += layout.blockBytes) {
    Texel texel = decodeTexel(*texture.format, layout, &bytes[offset]);
    texel[3] = texture.premultiplied || texture.straightAlpha ? std::clamp(texel[3], 0.0, 1.0) : 1;
    if (texture.premultiplied) texel = unpremultiplied(texel);
    for (const double value : texture.displayP3 ? srgbFromDisplayP3(texel) : texel) {
      const auto level =
          static_cast<int16_t>(std::isnan(value) ? 0 : std::lround(std::clamp(value, -128.0, 128.0) * 255));
      image.rgba.push_back(std::clamp<int16_t>(level, 0, 255));
      if (!texture.displayP3 && !texture.extendedRange) continue;
      image.unclipped.push_back(level);
      clipped = clipped || level != image.rgba.back();
    }
  }
  if (!clipped) image.unclipped = {};
  return image;
}

}  // namespace framescope::frame
