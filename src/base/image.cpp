#include "base/image.hpp"

#include <algorithm>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

#include "base/error.hpp"

namespace framescope {

Bytes encodePng(const Image& image) {
  // The library counts bytes in an int.
  constexpr uint64_t kMostPixels = uint64_t{1} << 28;
  const uint64_t pixels = uint64_t{image.width} * image.height;
  if (pixels == 0 || pixels > kMostPixels || image.rgba.size() != 4 * pixels) {
    throw inputError("cannot encode {} bytes as a {}x{} picture", image.rgba.size(), image.width, image.height);
  }
  Bytes png;
  const auto keep = [](void* target, void* data, int size) {
    static_cast<Bytes*>(target)->assign(static_cast<uint8_t*>(data), static_cast<uint8_t*>(data) + size);
  };
  if (!stbi_write_png_to_func(keep, &png, image.width, image.height, 4, image.rgba.data(), 0)) throw std::bad_alloc();
  return png;
}

Image shrunkToFit(const Image& image, uint32_t side) {
  const uint32_t step = std::max(1U, (std::max(image.width, image.height) + side - 1) / side);
  Image small{(image.width + step - 1) / step, (image.height + step - 1) / step};
  for (uint32_t top = 0; top < image.height; top += step) {
    for (uint32_t left = 0; left < image.width; left += step) {
      const uint32_t right = std::min(left + step, image.width), bottom = std::min(top + step, image.height);
      for (size_t channel = 0; channel < 4; ++channel) {
        uint64_t sum = 0;
        for (size_t y = top; y < bottom; ++y) {
          for (size_t x = left; x < right; ++x) sum += image.rgba[4 * (y * image.width + x) + channel];
        }
        small.rgba.push_back(static_cast<uint8_t>(sum / ((right - left) * (bottom - top))));
      }
    }
  }
  return small;
}

}  // namespace framescope
