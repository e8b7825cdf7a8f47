#pragma once

#include "frame/resources.hpp"

// The parts of resources that `contents` and `read` steps name. web/gpu/regions.ts is the browser's half.
namespace framescope::frame {

struct TextureRegion {
  uint32_t mipLevel = 0;
  /// "all", "depth-only" or "stencil-only".
  std::string aspect = "all";
  Origin origin;
  /// One layer.
  Extent size;

  static TextureRegion from(const Value& value);
  Value toValue() const;
};

/// How the bytes of a texture's region are laid out: rows of blocks, with nothing between them.
struct TexelLayout {
  /// Multisampled textures, and depth other than 16-bit, cannot be copied both ways. They are stored as a shader loads
  /// them: for each sample of each texel, 32 bits of depth or stencil, or four 32-bit channels of colour.
  bool loadedByShader = false;
  bool stencil = false;
  uint32_t blockBytes = 0;
  uint64_t rowBytes = 0;
  uint32_t rows = 0;

  static TexelLayout of(const Texture& texture, const TextureRegion& region);
};

/// The size of a mip level in texels, not rounded up to blocks.
Extent levelSize(Extent size, uint32_t level);

/// The aspects that the texture's regions may name.
std::vector<std::string> aspectsOf(const Texture& texture);

/// One layer or slice of one mip level, in bands from the top that are each small enough to read at once.
std::vector<TextureRegion> bandsOf(const Texture& texture, uint32_t mipLevel, uint32_t layer,
                                   const std::string& aspect);
/// Every part of the texture.
std::vector<TextureRegion> bandsOf(const Texture& texture);

inline Value bufferRegion(uint64_t offset, uint64_t size) { return Dict{{"offset", offset}, {"size", size}}; }

}  // namespace framescope::frame
