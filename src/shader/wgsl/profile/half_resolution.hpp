#pragma once

#include <optional>
#include <string>

#include "shader/wgsl/module.hpp"

namespace framescope::wgsl {

/// A fragment shader's module, for a target of half the size and uniforms that still tell the whole one. Pixel
/// positions are doubled where they meet a uniform or an override, as in `position.xy / size`, and nowhere else: texel
/// loads and dither patterns go by the pixels that there are. Nothing if there is no such place.
std::optional<std::string> forHalfResolution(const Module& module, const EntryPoint& entry);

}  // namespace framescope::wgsl
