#pragma once

#include <string>
#include <vector>

#include "shader/wgsl/profile/counting.hpp"

namespace framescope::wgsl {

/// Each way in which an entry point can be counted, for checking the transform without a capture. A vertex shader
/// gets a made-up draw that fits its inputs.
std::vector<CountingOptions> countingForms(const Module& module, const EntryPoint& entry);

}  // namespace framescope::wgsl
