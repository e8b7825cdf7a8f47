#include "webgpu/rewrite/experiments/shared/texture_data.hpp"

#include <gtest/gtest.h>

namespace framescope::webgpu {
namespace {

TEST(Resample, AveragesLightForSrgb) {
  const Bytes blackAndWhite{0, 0, 0, 0, 255, 255, 255, 255};
  EXPECT_EQ(resample(formatNamed("rgba8unorm"), blackAndWhite, {2, 1}, {1, 1}), (Bytes{128, 128, 128, 128}));
  EXPECT_EQ(resample(formatNamed("rgba8unorm-srgb"), blackAndWhite, {2, 1}, {1, 1}), (Bytes{188, 188, 188, 128}));
}

TEST(Resample, SharesTheMiddleOfAnOddSize) {
  EXPECT_EQ(resample(formatNamed("r8unorm"), {0, 0, 100, 200, 200}, {5, 1}, {2, 1}), (Bytes{20, 180}));
}

TEST(Resample, KeepsHalfFloats) {
  // 1 and 2 give 1.5; -0.5 twice; and twice the smallest number.
  const Bytes halves{0x00, 0x3c, 0x00, 0x40, 0x00, 0xb8, 0x00, 0xb8, 0x01, 0x00, 0x01, 0x00};
  EXPECT_EQ(resample(formatNamed("r16float"), halves, {6, 1}, {3, 1}), (Bytes{0x00, 0x3e, 0x00, 0xb8, 0x01, 0x00}));
}

TEST(CompressBc, PadsASmallLevelAndSwapsBgra) {
  const TextureFormat& bgra = formatNamed("bgra8unorm-srgb");
  const TextureFormat* bc1 = bcFormatFor(bgra, true);
  ASSERT_EQ(bc1->name, "bc1-rgba-unorm-srgb");
  const Bytes block = compressBc(bgra, *bc1, {0, 0, 255, 255}, {1, 1});
  ASSERT_EQ(block.size(), 8U);
  // Both ends are red, in 5:6:5.
  EXPECT_EQ(Bytes(block.begin(), block.begin() + 4), (Bytes{0x00, 0xf8, 0x00, 0xf8}));
  EXPECT_EQ(bcFormatFor(bgra, false)->name, "bc3-rgba-unorm-srgb");
  EXPECT_EQ(bcFormatFor(formatNamed("rgba16float"), true), nullptr);
}

}  // namespace
}  // namespace framescope::webgpu
