#pragma once

#include "shader/glsl/module.hpp"

// Takes code out of a shader, so that the shader can be timed without it. Its inputs are still consumed, and its
// results are replaced by values that depend on a uniform, which is left at zero. So a compiler can delete neither the
// work before it nor the work after.
namespace framescope::glsl {

struct CutShader {
  std::string source;
  /// A variable that the statements which stand in, and no others, use.
  std::string mark;
};

/// Nothing for a statement that jumps out, discards, or gives a result that has no stand-in.
std::optional<CutShader> cutStatement(const Module& module, const Stmt& stmt);

/// With all of `main` taken out. A fragment shader then writes opaque white, and a vertex shader one point.
std::string emptiedShader(const Module& module);

/// What the page would make of it for targets of half the width and height. Nothing if it needs no change.
std::optional<std::string> forHalfResolution(const Module& module);

}  // namespace framescope::glsl
