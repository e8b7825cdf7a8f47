#include "report/texture_picture.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/units.hpp"
#include "frame/canvas_colour.hpp"

namespace framescope::report {
namespace {

bool isFinite(const frame::Texel& texel) {
  return std::ranges::all_of(texel, [](double value) { return std::isfinite(value); });
}

}  // namespace

void checkTexelPlace(const frame::Texture& texture, uint32_t mipLevel, uint32_t layer, uint32_t x, uint32_t y) {
  if (mipLevel >= texture.mipLevels)
    throw inputError("the texture has {}, counted from 0", counted(texture.mipLevels, "mip level"));
  const frame::Extent size = texture.mipSize(mipLevel);
  if (layer >= size.layers) throw inputError("that mip has {}, counted from 0", counted(size.layers, "layer"));
  if (x >= size.width || y >= size.height)
    throw inputError("({}, {}) is outside the mip, which is {}x{}", x, y, size.width, size.height);
}

void checkChannels(std::string_view channels) {
  if (channels.find_first_not_of("rgba") != std::string_view::npos)
    throw inputError("the channels must be some of the letters r, g, b and a, not '{}'", channels);
}

TexelSummary summariseTexels(const frame::TextureSlice& slice) {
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
  return {"rgba", texture.canvas && !texture.premultiplied && !texture.straightAlpha ? 3 : texture.format->channels};
}

std::pair<double, double> naturalRange(const frame::Texture& texture, bool stencil, const TexelSummary& summary) {
  double low = texture.format->type == frame::ChannelType::Snorm ? -1 : 0, high = 1;
  for (uint32_t channel = 0; (texture.format->integer() || stencil) && channel < texture.format->channels; ++channel) {
    low = std::min(low, summary.least[channel]);
    high = std::max(high, summary.most[channel]);
  }
  return {low, high};
}

Image texturePicture(const frame::TextureSlice& slice, const TextureLook& look) {
  if (look.low == look.high) throw inputError("black and white are both {}. Give them different values", look.low);
  std::vector<size_t> channels;
  for (const char letter : look.channels) channels.push_back(std::string_view("rgba").find(letter));
  // A canvas's colour is shown as the page shows it, but a channel on its own as it is stored.
  const auto shows = [&](char letter) { return look.channels.find(letter) != std::string::npos; };
  const bool inColour = shows('r') && shows('g') && shows('b');
  const auto shown = [&](frame::Texel texel) {
    if (inColour && shows('a') && slice.premultiplied()) texel = frame::unpremultiplied(texel);
    for (size_t channel = 0; channel < texel.size(); ++channel) {
      texel[channel] = (texel[channel] - look.low) / (look.high - look.low);
      if (look.gamma && channel < 3) texel[channel] = frame::encodeSrgb(texel[channel]);
    }
    return inColour && slice.displayP3() ? frame::srgbFromDisplayP3(texel) : texel;
  };
  const auto level = [](double share) {
    return static_cast<uint8_t>(share > 0 ? std::lround(std::min(share, 1.0) * 255) : 0);
  };
  Image image{slice.width(), slice.height()};
  image.rgba.reserve(size_t{4} * image.width * image.height);
  for (uint32_t y = 0; y < slice.height(); ++y) {
    for (uint32_t x = 0; x < slice.width(); ++x) {
      const frame::Texel texel = slice.at(x, y), shares = shown(texel);
      std::array<uint8_t, 4> pixel{0, 0, 0, 255};
      if (look.marksNotFinite && !isFinite(texel)) {
        pixel = {255, 0, 255, 255};
      } else if (channels.size() == 1) {
        std::fill_n(pixel.begin(), 3, level(shares.at(channels[0])));
      } else {
        for (const size_t channel : channels) pixel.at(channel) = level(shares.at(channel));
      }
      image.rgba.insert(image.rgba.end(), pixel.begin(), pixel.end());
    }
  }
  return image;
}

}  // namespace framescope::report
