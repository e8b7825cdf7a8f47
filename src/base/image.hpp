#pragma once

#include <cstdint>
#include <vector>

#include "base/bytes.hpp"

namespace framescope {

/// Four bytes a pixel, in rows from the top, with no padding. Colours are sRGB.
struct Image {
  uint32_t width = 0;
  uint32_t height = 0;
  Bytes rgba;
  /// The same levels before they were cut to 0 to 255. Empty unless a better screen shows more than `rgba` holds.
  std::vector<int16_t> unclipped;

  int level(size_t index) const { return unclipped.empty() ? rgba[index] : unclipped[index]; }
};

/// Throws on an image that is empty or whose bytes do not match its size.
Bytes encodePng(const Image& image);

/// Smaller by a whole factor, so that neither side is over `side`. Each pixel is the mean of those that it stands for.
Image shrunkToFit(const Image& image, uint32_t side);

}  // namespace framescope
