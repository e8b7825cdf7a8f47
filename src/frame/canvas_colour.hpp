#pragma once

#include "frame/texels.hpp"

namespace framescope::frame {

/// Stored colours are read as Display P3, and come back in sRGB. One that sRGB lacks is then below 0 or above 1.
Texel srgbFromDisplayP3(const Texel& texel);

/// As a PNG holds it, where colours are not multiplied by alpha.
Texel unpremultiplied(Texel texel);

}  // namespace framescope::frame
