#include "base/image.hpp"

#include <gtest/gtest.h>
#include <spng.h>

#include "base/error.hpp"

namespace framescope {
namespace {

TEST(Png, DecodesToTheSamePixels) {
  Image image{.width = 3, .height = 2};
  for (int i = 0; i < 24; ++i) image.rgba.push_back(static_cast<uint8_t>(i * 11));
  const Bytes png = encodePng(image);

  spng_ctx* decoder = spng_ctx_new(0);
  spng_ihdr header{};
  Bytes pixels(24);
  EXPECT_EQ(spng_set_png_buffer(decoder, png.data(), png.size()), 0);
  EXPECT_EQ(spng_get_ihdr(decoder, &header), 0);
  EXPECT_EQ(spng_decode_image(decoder, pixels.data(), pixels.size(), SPNG_FMT_RGBA8, 0), 0);
  spng_ctx_free(decoder);
  EXPECT_EQ(header.width, 3U);
  EXPECT_EQ(header.height, 2U);
  EXPECT_EQ(pixels, image.rgba);
}

TEST(Png, RefusesBytesThatDoNotMatchTheSize) {
  EXPECT_THROW(encodePng({.width = 2, .height = 2, .rgba = Bytes(12)}), Error);
  EXPECT_THROW(encodePng({}), Error);
}

}  // namespace
}  // namespace framescope
