#pragma once

#include "base/json_fwd.hpp"
#include "shader/wgsl/module.hpp"

namespace framescope::wgsl {

/// {valid, errors}, with the errors of `creationErrors`. With none, also its entry points, bindings, overrides and
/// struct layouts.
Json reflectionJson(const Module& module);

}  // namespace framescope::wgsl
