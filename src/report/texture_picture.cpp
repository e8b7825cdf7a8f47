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

std::string naturalChannels(const frame::Texture& texture) {
  return {"rgba", texture.canvas && !texture.premultiplied ? 3 : texture.format->channels};
}

std::pair<double, double> naturalRange(const frame::Texture& texture, bool stencil, const TexelSummary& summary) {
  double low = texture.format->type == frame::ChannelType::Snorm ? -1 : 0, high = 1;
  for (uint32_t channel = 0; (texture.format->integer() || stencil) && channel < texture.format->channels; ++channel) {
    low = std::min(low, summary.least[channel]);
    high = std::max(high, summary.most[channel]);
  }
  return {low, high};
}

Image texturePicture(const measure::TextureSlice& slice, const TextureLook& look) {
  std::vector<size_t> channels;
  for (const char letter : look.channels) channels.push_back(std::string_view("rgba").find(letter));
  const auto level = [&](const frame::Texel& texel, size_t channel) {
    const double scaled = (texel.at(channel) - look.low) / (look.high - look.low);
    const double share = scaled > 0 ? std::min(scaled, 1.0) : 0;
    return static_cast<uint8_t>(std::lround((look.gamma && channel < 3 ? frame::encodeSrgb(share) : share) * 255));
  };
  Image image{slice.width(), slice.height()};
  image.rgba.reserve(size_t{4} * image.width * image.height);
  for (uint32_t y = 0; y < slice.height(); ++y) {
    for (uint32_t x = 0; x < slice.width(); ++x) {
      const frame::Texel texel = slice.at(x, y);
      std::array<uint8_t, 4> pixel{0, 0, 0, 255};
      if (look.marksNotFinite && !isFinite(texel)) {
        pixel = {255, 0, 255, 255};
      } else if (channels.size() == 1) {
        std::fill_n(pixel.begin(), 3, level(texel, channels[0]));
      } else {
        for (const size_t channel : channels) pixel.at(channel) = level(texel, channel);
      }
      image.rgba.insert(image.rgba.end(), pixel.begin(), pixel.end());
    }
  }
  return image;
}

}  // namespace framescope::report
