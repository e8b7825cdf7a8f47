#pragma once

#include "shader/glsl/ast.hpp"

// What GLSL ES and WebGL's extensions declare.
namespace framescope::glsl {

/// Nothing if there is no such function, or it has no arguments.
std::optional<Type> builtinResult(std::string_view name, const std::vector<const Expr*>& arguments);
std::optional<Variable> builtinVariable(std::string_view name);

inline bool readsTexture(const Expr& expr) {
  return expr.kind == Expr::Kind::Call && !expr.callee && expr.name.starts_with("tex") && expr.name != "textureSize";
}

}  // namespace framescope::glsl
