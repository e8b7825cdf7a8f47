#include "frame/canvas_colour.hpp"

#include <cmath>

namespace framescope::frame {
namespace {

/// In linear light, from the two spaces' primaries and their shared white.
constexpr double kSrgbFromP3[3][3] = {
    {1.2249401763, -0.2249401763, 0}, {-0.0420569547, 1.0420569547, 0}, {-0.0196375546, -0.0786360456, 1.0982736002}};

/// Both spaces have sRGB's curve, which is mirrored for negative values.
double lightOf(double stored) {
  const double size = std::abs(stored);
  return std::copysign(size <= 0.04045 ? size / 12.92 : std::pow((size + 0.055) / 1.055, 2.4), stored);
}

}  // namespace

Texel srgbFromDisplayP3(const Texel& texel) {
  const double red = lightOf(texel[0]), green = lightOf(texel[1]), blue = lightOf(texel[2]);
  Texel result = texel;
  for (size_t channel = 0; channel < 3; ++channel) {
    const double* row = kSrgbFromP3[channel];
    const double light = row[0] * red + row[1] * green + row[2] * blue;
    result[channel] = std::copysign(encodeSrgb(std::abs(light)), light);
  }
  return result;
}

Texel unpremultiplied(Texel texel) {
  for (size_t channel = 0; channel < 3 && texel[3] > 0; ++channel) texel[channel] /= texel[3];
  return texel;
}

}  // namespace framescope::frame
