#pragma once

#include <array>

#include "base/image.hpp"
#include "frame/region.hpp"

namespace framescope::frame {

/// Red, green, blue and alpha as they are stored: sRGB is not undone. Missing channels are 0, and a missing alpha 1.
using Texel = std::array<double, 4>;

/// One texel of an uncompressed texture's region, whose bytes start at `bytes`. Of several samples, the first.
Texel decodeTexel(const TextureFormat& format, const TexelLayout& layout, const uint8_t* bytes);

/// The mean of a texel's samples.
Texel meanTexel(const TextureFormat& format, const TexelLayout& layout, uint32_t samples, const uint8_t* bytes);

/// Linear light as sRGB stores it.
double encodeSrgb(double linear);

/// A canvas texture's bytes, as the page shows them on an sRGB screen.
Image canvasImage(const Texture& texture, ByteView bytes);

}  // namespace framescope::frame
