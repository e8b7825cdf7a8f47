#pragma once

#include <cstdint>

#include "base/bytes.hpp"

namespace framescope {

/// Four bytes a pixel, in rows from the top, with no padding.
struct Image {
  uint32_t width = 0;
  uint32_t height = 0;
  Bytes rgba;
};

/// Throws on an image that is empty or whose bytes do not match its size.
Bytes encodePng(const Image& image);

}  // namespace framescope
