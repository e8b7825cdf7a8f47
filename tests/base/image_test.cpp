#include "base/image.hpp"

#include <gtest/gtest.h>

#include "base/error.hpp"
#include "support/png_decoder.hpp"

namespace framescope {
namespace {

TEST(Png, DecodesToTheSamePixels) {
  Image image{.width = 3, .height = 2};
  for (int i = 0; i < 24; ++i) image.rgba.push_back(static_cast<uint8_t>(i * 11));
  const Bytes png = encodePng(image);

  int width = 0, height = 0;
  uint8_t* pixels = stbi_load_from_memory(png.data(), static_cast<int>(png.size()), &width, &height, nullptr, 4);
  ASSERT_EQ(std::pair(width, height), std::pair(3, 2));
  EXPECT_EQ(Bytes(pixels, pixels + 24), image.rgba);
  stbi_image_free(pixels);
}

TEST(Image, ShrinksToTheMeansOfItsPixels) {
  const Image small = shrunkToFit({3, 1, {0, 10, 20, 255, 100, 30, 20, 255, 7, 8, 9, 10}}, 2);
  EXPECT_EQ(std::pair(small.width, small.height), std::pair(2U, 1U));
  EXPECT_EQ(small.rgba, (Bytes{50, 20, 20, 255, 7, 8, 9, 10}));
}

TEST(Png, RefusesBytesThatDoNotMatchTheSize) {
  EXPECT_THROW(encodePng({.width = 2, .height = 2, .rgba = Bytes(12)}), Error);
  EXPECT_THROW(encodePng({}), Error);
}

}  // namespace
}  // namespace framescope
