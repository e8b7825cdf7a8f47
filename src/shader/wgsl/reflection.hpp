#pragma once

#include <span>

#include "results/results.hpp"
#include "shader/wgsl/module.hpp"

namespace framescope::wgsl {

std::vector<results::Diagnostic> locatedErrors(std::string_view source, std::span<const Diagnostic> errors);

/// A valid module's entry points, bindings, overrides and struct layouts.
results::Declarations declarationsOf(const Module& module);

/// Each counting shader that a profile of its entry points may run.
std::vector<results::CountingForm> countingSources(const Module& module);

}  // namespace framescope::wgsl
