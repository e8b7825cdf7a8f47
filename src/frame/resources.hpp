#pragma once

#include <string>
#include <vector>

#include "frame/names.hpp"
#include "frame/texture_format.hpp"

// Buffers, textures and views, with the defaults of their API filled in.
namespace framescope::frame {

/// GPUBufferUsage.
namespace buffer_usage {
constexpr uint32_t kMapRead = 1, kMapWrite = 2, kCopySrc = 4, kCopyDst = 8, kIndex = 16, kVertex = 32, kUniform = 64,
                   kStorage = 128, kIndirect = 256, kQueryResolve = 512;
}

/// GPUTextureUsage.
namespace texture_usage {
constexpr uint32_t kCopySrc = 1, kCopyDst = 2, kTextureBinding = 4, kStorageBinding = 8, kRenderAttachment = 16,
                   kTransient = 32;
}

constexpr uint32_t kMostMipLevels = 32;

struct Extent {
  uint32_t width = 1;
  uint32_t height = 1;
  uint32_t layers = 1;

  /// A GPUExtent3D in either of its forms.
  static Extent from(const Value& value);
  Value toValue() const { return Array{width, height, layers}; }
  friend bool operator==(const Extent&, const Extent&) = default;
};

struct Origin {
  uint32_t x = 0;
  uint32_t y = 0;
  uint32_t z = 0;

  /// A GPUOrigin3D in either of its forms.
  static Origin from(const Value& value);
  Value toValue() const { return Array{x, y, z}; }
  friend bool operator==(const Origin&, const Origin&) = default;
};

struct Buffer {
  ObjectId id{};
  std::string label;
  uint64_t size = 0;
  uint32_t usage = 0;
};

struct Texture {
  ObjectId id{};
  std::string label;
  Extent size;
  const TextureFormat* format = nullptr;
  std::string dimension;
  uint32_t mipLevels = 1;
  uint32_t samples = 1;
  uint32_t usage = 0;
  /// Whether it was a canvas's, and if so whether the page is shown through it.
  bool canvas = false;
  bool premultiplied = false;
  /// Whether the page is shown through it, though its colours are not multiplied by its alpha.
  bool straightAlpha = false;
  /// A canvas's colour space, and whether it may be brighter than white.
  bool displayP3 = false;
  bool extendedRange = false;

  /// In whole blocks, as copies need it.
  Extent mipSize(uint32_t level) const;
  /// What it takes in memory, without the driver's padding.
  uint64_t bytes() const;
  bool transient() const { return (usage & texture_usage::kTransient) != 0; }
  /// Such as "640x360 rgba16float, 4 samples".
  std::string description() const;
};

struct View {
  ObjectId id{};
  ObjectId texture{};
  const TextureFormat* format = nullptr;
  std::string dimension;
  std::string aspect;
  uint32_t baseMipLevel = 0;
  uint32_t mipLevels = 1;
  uint32_t baseLayer = 0;
  uint32_t layers = 1;
};

}  // namespace framescope::frame
