#include "optimize/quality.hpp"

#include <cstdlib>

#include <gtest/gtest.h>

#include "optimize/flip.hpp"
#include "support/png_decoder.hpp"

namespace framescope::optimize {
namespace {

/// Grey, at the level that `levelAt(x, y)` gives.
template <typename Level>
Image greyPicture(const Level& levelAt) {
  constexpr uint32_t kSide = 128;
  Image image{.width = kSide, .height = kSide};
  for (uint32_t index = 0; index < kSide * kSide; ++index) {
    const auto level = static_cast<uint8_t>(levelAt(index % kSide, index / kSide));
    image.rgba.insert(image.rgba.end(), {level, level, level, 255});
  }
  return image;
}

Image evenGrey(int level) {
  return greyPicture([=](uint32_t, uint32_t) { return level; });
}

bool passesAt(Quality quality, const Image& test) {
  return faultAt(quality, errorBetween(evenGrey(100), test)).empty();
}

TEST(Flip, GivesThePapersErrorForEvenColours) {
  // With no edges it is the colour term alone. Black to white is 100 in L*, and the paper maps 100^0.7 against the
  // distance from green to blue, 41.276, with its knee at 0.4 and 0.95.
  const double expected = 0.95 + 0.05 * (std::pow(100, 0.7) - 0.4 * 41.276) / (0.6 * 41.276);
  for (const float error : flipErrors(evenGrey(0), evenGrey(255))) ASSERT_NEAR(error, expected, 1e-3);
  for (const float error : flipErrors(evenGrey(90), evenGrey(90))) ASSERT_EQ(error, 0);
}

// Its pictures are not ours to keep. FRAMESCOPE_FLIP_IMAGES names a folder like `images` of NVlabs/flip, and
// FRAMESCOPE_FLIP_MEAN what the authors' program gives for it.
TEST(Flip, DISABLED_GivesTheAuthorsMean) {
  const char* folder = std::getenv("FRAMESCOPE_FLIP_IMAGES");
  const char* mean = std::getenv("FRAMESCOPE_FLIP_MEAN");
  ASSERT_TRUE(folder && mean);
  const auto load = [&](const char* name) {
    int width = 0, height = 0;
    uint8_t* pixels = stbi_load((std::string(folder) + name).c_str(), &width, &height, nullptr, 4);
    if (!pixels) throw std::runtime_error(std::string("cannot read ") + folder + name);
    Image image{static_cast<uint32_t>(width), static_cast<uint32_t>(height),
                Bytes(pixels, pixels + ptrdiff_t{4} * width * height)};
    stbi_image_free(pixels);
    return image;
  };
  EXPECT_NEAR(errorBetween(load("/reference.png"), load("/test.png")).mean, std::stod(mean), 1e-4);
}

TEST(Quality, RoundingIsInvisibleAndNotExact) {
  const Image rounded = greyPicture([](uint32_t x, uint32_t y) { return 100 + ((x + y) % 3 == 0 ? 1 : 0); });
  EXPECT_TRUE(passesAt(Quality::Exact, evenGrey(100)));
  EXPECT_FALSE(passesAt(Quality::Exact, rounded));
  EXPECT_TRUE(passesAt(Quality::Invisible, rounded));
}

TEST(Quality, AThinLineOrAHighlightIsNeverLost) {
  const Image line = greyPicture([](uint32_t x, uint32_t y) { return x == 60 && y < 12 ? 220 : 100; });
  const Image glint = greyPicture([](uint32_t x, uint32_t y) { return x / 2 == 20 && y / 2 == 20 ? 255 : 100; });
  for (const Quality quality : {Quality::Invisible, Quality::Close}) {
    EXPECT_FALSE(passesAt(quality, line));
    EXPECT_FALSE(passesAt(quality, glint));
    EXPECT_FALSE(passesAt(quality, evenGrey(108)));
  }
}

TEST(Quality, AlphaCounts) {
  Image clear = evenGrey(100);
  for (size_t index = 3; index < clear.rgba.size(); index += 4) clear.rgba[index] = 128;
  EXPECT_FALSE(passesAt(Quality::Close, clear));
}

}  // namespace
}  // namespace framescope::optimize
