#pragma once

#include <string>
#include <utility>

#include "frame/texture_slice.hpp"

namespace framescope::report {

/// These two throw Error(BadInput), and need no GPU.
void checkTexelPlace(const frame::Texture& texture, uint32_t mipLevel, uint32_t layer, uint32_t x, uint32_t y);
void checkChannels(std::string_view channels);

struct TexelSummary {
  /// Of the finite values, for each channel. Infinite if there are none.
  frame::Texel least;
  frame::Texel most;
  /// Texels with a channel that is NaN or infinite.
  uint64_t notFinite = 0;
};

TexelSummary summariseTexels(const frame::TextureSlice& slice);

struct TextureLook {
  /// Some of the letters of "rgba". One alone is shown in grey; of several, those left out are black, or opaque.
  std::string channels;
  /// The values that become black and white.
  double low = 0;
  double high = 1;
  /// Takes the values as linear light, and encodes them for a display.
  bool gamma = false;
  /// Makes a texel that is NaN or infinite magenta.
  bool marksNotFinite = true;
};

/// All that the texture has, but not the alpha of an opaque canvas.
std::string naturalChannels(const frame::Texture& texture);
/// Colours are shown as they are. Integers have no natural white, so it is their greatest value.
std::pair<double, double> naturalRange(const frame::Texture& texture, bool stencil, const TexelSummary& summary);

Image texturePicture(const frame::TextureSlice& slice, const TextureLook& look);

}  // namespace framescope::report
