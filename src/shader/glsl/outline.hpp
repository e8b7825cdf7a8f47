#pragma once

#include <memory>

#include "shader/glsl/module.hpp"
#include "shader/outline/program.hpp"

namespace framescope::glsl {

/// Of a valid module, which must outlive it.
std::shared_ptr<const outline::Program> outlineOf(const Module& module);

}  // namespace framescope::glsl
