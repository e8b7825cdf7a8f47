#include "frame/texels.hpp"

#include <gtest/gtest.h>

namespace framescope::frame {
namespace {

Texture textureOf(const char* format, Extent size = {}, uint32_t mipLevels = 1, const char* dimension = "2d") {
  return {.size = size, .format = &formatNamed(format), .dimension = dimension, .mipLevels = mipLevels};
}

Texel decoded(const char* format, const Bytes& bytes) {
  return decodeTexel(formatNamed(format), TexelLayout::of(textureOf(format), {}), bytes.data());
}

TEST(Texture, TakesTheBytesThatTheSpecificationGivesItsBlocks) {
  EXPECT_EQ(textureOf("rgba16float", {4, 2, 3}).bytes(), 4U * 2 * 3 * 8);
  EXPECT_EQ(textureOf("bc1-rgba-unorm", {12, 12}, 3).bytes(), (9U + 4 + 1) * 8);
  EXPECT_EQ(textureOf("astc-10x5-unorm", {20, 10}).bytes(), 4U * 16);
  EXPECT_EQ(textureOf("etc2-rgba8unorm", {4, 4}).bytes(), 16U);
  EXPECT_EQ(textureOf("eac-rg11snorm", {4, 4}).bytes(), 16U);
  EXPECT_EQ(textureOf("r8uint", {4, 4, 4}, 3, "3d").bytes(), 64U + 8 + 1);
}

TEST(Texels, DecodeByTheirFormat) {
  EXPECT_EQ(decoded("bgra8unorm", {0, 51, 255, 102}), (Texel{1, 0.2, 0, 0.4}));
  EXPECT_EQ(decoded("rg8snorm", {0x80, 0x7f}), (Texel{-1, 1, 0, 1}));
  EXPECT_EQ(decoded("r16sint", {0xfe, 0xff}), (Texel{-2, 0, 0, 1}));
  EXPECT_EQ(decoded("rg16float", {0x00, 0xc0, 0x01, 0x00}), (Texel{-2, 0x1p-24, 0, 1}));
  EXPECT_EQ(decoded("rgb10a2uint", {0x01, 0x08, 0x30, 0xc0}), (Texel{1, 2, 3, 3}));
  EXPECT_EQ(decoded("rg11b10ufloat", {0xc0, 0x03, 0x20, 0x70}), (Texel{1, 2, 0.5, 1}));
  EXPECT_EQ(decoded("rgb9e5ufloat", {0x00, 0x01, 0x01, 0x80}), (Texel{1, 0.5, 0, 1}));
  EXPECT_EQ(decoded("depth24plus", {0, 0, 0x80, 0x3e}), (Texel{0.25, 0, 0, 1}));
}

TEST(CanvasImage, IgnoresTheAlphaOfAnOpaqueCanvasAndDividesByThatOfAnother) {
  Texture texture = textureOf("rgba8unorm");
  EXPECT_EQ(canvasImage(texture, Bytes{10, 20, 51, 51}).rgba, (Bytes{10, 20, 51, 255}));
  texture.premultiplied = true;
  EXPECT_EQ(canvasImage(texture, Bytes{10, 20, 51, 51}).rgba, (Bytes{50, 100, 255, 51}));
}

// The levels are those of a screenshot of Chromium.
TEST(CanvasImage, ConvertsDisplayP3AndKeepsWhatItClips) {
  Texture texture = textureOf("rgba8unorm");
  texture.displayP3 = true;
  const Image brick = canvasImage(texture, Bytes{204, 77, 51, 255});
  EXPECT_EQ(brick.rgba, (Bytes{221, 64, 37, 255}));
  EXPECT_TRUE(brick.unclipped.empty());
  const Image red = canvasImage(texture, Bytes{255, 0, 0, 255}), duller = canvasImage(texture, Bytes{245, 0, 0, 255});
  EXPECT_EQ(red.rgba, duller.rgba);
  EXPECT_GT(red.level(0), duller.level(0));
}

}  // namespace
}  // namespace framescope::frame
