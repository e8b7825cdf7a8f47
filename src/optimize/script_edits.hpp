#pragma once

#include "optimize/candidate.hpp"

namespace framescope::optimize {

/// The edits to a script for a call that starts on the line at `lineStart`. Nothing unless it is written out plainly.
std::optional<shader::TextEdits> editsToScript(const std::string& script, size_t lineStart, const ScriptEdit& edit);

}  // namespace framescope::optimize
