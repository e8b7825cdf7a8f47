#include "report/texture_picture.hpp"

#include <algorithm>
#include <cmath>

namespace framescope::report {
namespace {

bool isFinite(const frame::Texel& texel) {
  return std::ranges::all_of(texel, [](double value) { return std::isfinite(value); });
}

}  // namespace

TexelSummary summariseTexels(const measure::TextureSlice& slice) {
  TexelSummary summary;
  summary.least.fill(INFINITY);
  summary.most.fill(-INFINITY);
  for (uint32_t y = 0; y < slice.height(); ++y) {
    for (uint32_t x = 0; x < slice.width(); ++x) {
      const frame::Texel texel = slice.at(x, y);
      summary.notFinite += !isFinite(texel);
      for (size_t channel = 0; channel < texel.size(); ++channel) {
        if (!std::isfinite(texel[channel])) continue;
        summary.least[channel] = std::min(summary.least[channel], texel[channel]);
        summary.most[channel] = std::max(summary.most[channel], texel[channel]);
      }
    }
  }
  return summary;
}

Image texturePicture(const measure::TextureSlice& slice, std::string_view channels, double low, double high) {
  constexpr std::string_view kLetters = "rgba";
  const auto level = [&](double value) {
    return static_cast<uint8_t>(std::lround(std::clamp((value - low) / (high - low), 0.0, 1.0) * 255));
  };
  Image image{slice.width(), slice.height()};
  for (uint32_t y = 0; y < slice.height(); ++y) {
    for (uint32_t x = 0; x < slice.width(); ++x) {
      const frame::Texel texel = slice.at(x, y);
      std::array<uint8_t, 4> pixel{0, 0, 0, 255};
      if (!isFinite(texel)) {
        pixel = {255, 0, 255, 255};
      } else if (channels.size() == 1) {
        std::fill_n(pixel.begin(), 3, level(texel.at(kLetters.find(channels))));
      } else {
        for (const char letter : channels) pixel.at(kLetters.find(letter)) = level(texel.at(kLetters.find(letter)));
      }
      image.rgba.insert(image.rgba.end(), pixel.begin(), pixel.end());
    }
  }
  return image;
}

}  // namespace framescope::report
