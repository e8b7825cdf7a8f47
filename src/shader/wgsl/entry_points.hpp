#pragma once

#include <span>
#include <vector>

#include "shader/wgsl/module.hpp"

namespace framescope::wgsl {

/// Reflects and checks the entry points among a module's resolved declarations. Throws SourceError.
std::vector<EntryPoint> findEntryPoints(std::span<Decl* const> declarations);

/// By group and binding.
std::vector<Binding> bindingsAmong(std::span<const Decl* const> declarations);

/// Whether a built-in input or output can have the type.
bool fitsBuiltin(std::string_view builtin, const Type* type);

}  // namespace framescope::wgsl
