#include "frame/resample.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include <fmt/format.h>

#include "base/half.hpp"
#include "base/interrupt.hpp"
#include "frame/texels.hpp"

#define STB_DXT_STATIC
#define STB_DXT_IMPLEMENTATION
#include <stb_dxt.h>

namespace framescope::frame {
namespace {

uint32_t channelBytes(const TextureFormat& format) { return format.blockBytes / format.channels; }

bool isPlain(const TextureFormat& format) {
  return !format.compressed() && !format.depthOrStencil() && format.channels != 3 && !format.name.starts_with("rgb10");
}

float loadChannel(const uint8_t* bytes, uint32_t size, bool srgb) {
  static const auto light = [] {
    std::array<float, 256> table{};
    for (int code = 0; code < 256; ++code)
      table[code] = code < 11 ? code / 255.0 / 12.92 : std::pow((code / 255.0 + 0.055) / 1.055, 2.4);
    return table;
  }();
  if (size == 1) return srgb ? light[*bytes] : *bytes / 255.0F;
  if (size == 2) return halfValue(bytes[0] | bytes[1] << 8);
  float value = 0;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

void storeChannel(uint8_t* bytes, uint32_t size, bool srgb, float value) {
  if (srgb) value = static_cast<float>(encodeSrgb(value));
  if (size == 1) {
    *bytes = std::lround(value * 255);
  } else if (size == 2) {
    const uint16_t half = halfBits(value);
    std::memcpy(bytes, &half, sizeof half);
  } else {
    std::memcpy(bytes, &value, sizeof value);
  }
}

/// For each of `to` texels along one axis, those of `from` that it covers, each with its share.
std::vector<std::vector<std::pair<uint32_t, float>>> footprints(uint64_t from, uint64_t to) {
  std::vector<std::vector<std::pair<uint32_t, float>>> all(to);
  for (uint64_t index = 0; index < to; ++index) {
    const uint64_t begin = index * from, end = begin + from;
    for (uint64_t source = begin / to; source * to < end; ++source) {
      all[index].emplace_back(
          source, static_cast<float>(std::min(end, (source + 1) * to) - std::max(begin, source * to)) / from);
    }
  }
  return all;
}

}  // namespace

bool canResample(const TextureFormat& format) {
  return isPlain(format) &&
         (format.type == ChannelType::Float || (format.type == ChannelType::Unorm && channelBytes(format) == 1));
}

Bytes resample(const TextureFormat& format, const Bytes& texels, Extent from, Extent to) {
  const uint32_t size = channelBytes(format);
  const auto columns = footprints(from.width, to.width);
  Bytes out(size_t{to.width} * to.height * format.blockBytes);
  uint8_t* next = out.data();
  for (const auto& rows : footprints(from.height, to.height)) {
    throwIfInterrupted();
    for (const auto& across : columns) {
      for (uint32_t channel = 0; channel < format.channels; ++channel, next += size) {
        const bool srgb = format.srgb && channel < 3;
        float mean = 0;
        for (const auto& [y, rowShare] : rows) {
          const uint8_t* row = &texels[size_t{y} * from.width * format.blockBytes + channel * size];
          for (const auto& [x, share] : across)
            mean += rowShare * share * loadChannel(row + x * format.blockBytes, size, srgb);
        }
        storeChannel(next, size, srgb, mean);
      }
    }
  }
  return out;
}

const TextureFormat* bcFormatFor(const TextureFormat& format, bool opaque) {
  if (!isPlain(format) || format.type != ChannelType::Unorm || channelBytes(format) != 1) return nullptr;
  if (format.channels < 4) return findFormat(format.channels == 1 ? "bc4-r-unorm" : "bc5-rg-unorm");
  return findFormat(fmt::format("bc{}-rgba-unorm{}", opaque ? 1 : 3, format.srgb ? "-srgb" : ""));
}

Bytes compressBc(const TextureFormat& from, const TextureFormat& to, const Bytes& texels, Extent size) {
  Bytes out;
  for (uint32_t top = 0; top < size.height; top += 4) {
    throwIfInterrupted();
    for (uint32_t left = 0; left < size.width; left += 4) {
      std::array<uint8_t, 64> block{};
      for (uint32_t index = 0; index < 16; ++index) {
        const size_t texel = size_t{std::min(top + index / 4, size.height - 1)} * size.width +
                             std::min(left + index % 4, size.width - 1);
        uint8_t* channels = &block[index * from.channels];
        std::copy_n(&texels[texel * from.channels], from.channels, channels);
        if (from.name.starts_with("bgra")) std::swap(channels[0], channels[2]);
      }
      out.resize(out.size() + to.blockBytes);
      uint8_t* packed = &out[out.size() - to.blockBytes];
      if (from.channels == 1) stb_compress_bc4_block(packed, block.data());
      if (from.channels == 2) stb_compress_bc5_block(packed, block.data());
      if (from.channels == 4) stb_compress_dxt_block(packed, block.data(), to.name.starts_with("bc3"), STB_DXT_NORMAL);
    }
  }
  return out;
}

}  // namespace framescope::frame
