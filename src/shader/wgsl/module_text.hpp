#pragma once

#include <string>

#include "shader/wgsl/module.hpp"

namespace framescope::wgsl {

/// A valid module's entry points with what they use, its overrides, and its structs' layouts.
std::string moduleText(const Module& module);

/// Such as "8 × 8", with "?" for an axis that is not known. Empty for a stage that has no workgroups.
std::string workgroupSizeText(const Module& module, const EntryPoint& entry, const PipelineConstants& constants = {});

}  // namespace framescope::wgsl
