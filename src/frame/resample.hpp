#pragma once

#include "frame/resources.hpp"

// Texels at another size or in a compressed format, for experiments.
namespace framescope::frame {

/// Formats of 8-bit normalised or of 16- or 32-bit floating-point channels.
bool canResample(const TextureFormat& format);
/// One layer at another size. Each texel is the mean of those that it covers; of their light, for sRGB.
Bytes resample(const TextureFormat& format, const Bytes& texels, Extent from, Extent to);

/// The BC format for one of 8-bit unsigned normalised channels, or null. BC1 has no alpha to speak of.
const TextureFormat* bcFormatFor(const TextureFormat& format, bool opaque);
/// One layer. A size that is not whole blocks is padded with its edge.
Bytes compressBc(const TextureFormat& from, const TextureFormat& to, const Bytes& texels, Extent size);

}  // namespace framescope::frame
