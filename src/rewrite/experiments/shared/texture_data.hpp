#pragma once

#include "frame/model.hpp"
#include "frame/region.hpp"

namespace framescope::rewrite {

/// All that a 2D texture holds, on the CPU.
struct TextureData {
  frame::Texture texture;
  /// By mip level, then layer: rows of blocks with nothing between them.
  std::vector<std::vector<Bytes>> levels;

  static TextureData of(const frame::Model& model, const frame::Texture& texture);
  Calls contentsSteps() const;
};

/// Formats of 8-bit normalised or of 16- or 32-bit floating-point channels.
bool canResample(const frame::TextureFormat& format);
/// One layer at another size. Each texel is the mean of those that it covers; of their light, for sRGB.
Bytes resample(const frame::TextureFormat& format, const Bytes& texels, frame::Extent from, frame::Extent to);

/// The BC format for one of 8-bit unsigned normalised channels, or null. BC1 has no alpha to speak of.
const frame::TextureFormat* bcFormatFor(const frame::TextureFormat& format, bool opaque);
/// One layer. A size that is not whole blocks is padded with its edge.
Bytes compressBc(const frame::TextureFormat& from, const frame::TextureFormat& to, const Bytes& texels,
                 frame::Extent size);

}  // namespace framescope::rewrite
