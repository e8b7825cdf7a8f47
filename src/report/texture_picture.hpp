#pragma once

#include <string_view>

#include "measure/texture_slice.hpp"

namespace framescope::report {

struct TexelSummary {
  /// Of the finite values, for each channel. Infinite if there are none.
  frame::Texel least;
  frame::Texel most;
  /// Texels with a channel that is NaN or infinite.
  uint64_t notFinite = 0;
};

TexelSummary summariseTexels(const measure::TextureSlice& slice);

/// `channels` holds some of the letters of "rgba". One alone is shown in grey; of several, those left out are black, or
/// opaque. `low` to `high` becomes black to white, and a texel that is NaN or infinite is magenta.
Image texturePicture(const measure::TextureSlice& slice, std::string_view channels, double low, double high);

}  // namespace framescope::report
