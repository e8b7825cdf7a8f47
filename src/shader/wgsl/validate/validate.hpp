#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "shader/wgsl/module.hpp"

// A Module reads captured shaders, so it refuses only what it cannot make sense of. The rest of WGSL's rules are kept
// apart from it, where a rule that a later browser drops cannot stop a shader from being profiled.
namespace framescope::wgsl {

/// Why a browser would refuse to create the module: its own diagnostics or, if it has none, the rules that it breaks.
std::vector<Diagnostic> creationErrors(const Module& module);

/// What a browser may still refuse in a shader that has no such error.
inline constexpr std::array<std::string_view, 5> kNotChecked{
    "uniformity",
    "the features and limits of a browser or device",
    "what depends on the values of overrides",
    "the sizes and offsets of buffer views",
    "which letters outside ASCII a name may hold",
};

}  // namespace framescope::wgsl
