#pragma once

// Visits to the trees of GLSL and of an outline, which have one shape. Each sees the outermost first.
namespace framescope::shader {

/// An expression and its operands, or a statement and its parts.
template <typename Node, typename Visit>
void walk(const Node* node, const Visit& visit) {
  if (!node) return;
  visit(*node);
  if constexpr (requires { node->operands; }) {
    for (const Node* operand : node->operands) walk(operand, visit);
  } else {
    for (const Node* part : node->parts()) walk(part, visit);
  }
}

template <typename Stmt, typename Visit>
void walkExpressions(const Stmt* stmt, const Visit& visit) {
  walk(stmt, [&](const Stmt& each) {
    for (const auto* expr : each.expressions()) walk(expr, visit);
  });
}

}  // namespace framescope::shader
