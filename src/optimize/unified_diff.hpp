#pragma once

#include "shader/rewrites/rewrite.hpp"

namespace framescope::optimize {

/// What `patch -p1` takes to make those edits to a file, whatever its line endings. `name` has forward slashes.
std::string unifiedDiff(const std::string& name, const std::string& text, shader::TextEdits edits);

}  // namespace framescope::optimize
