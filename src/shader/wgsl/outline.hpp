#pragma once

#include <memory>

#include "shader/outline/program.hpp"
#include "shader/wgsl/module.hpp"

namespace framescope::wgsl {

/// It does not refer to the module.
std::shared_ptr<const outline::Program> outlineOf(const Module& module, const EntryPoint& entry);

}  // namespace framescope::wgsl
