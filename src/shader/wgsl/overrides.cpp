#include <unordered_map>

#include "shader/wgsl/constant.hpp"
#include "shader/wgsl/module.hpp"

namespace framescope::wgsl {
namespace {

/// Evaluates override expressions. An empty Value stands for one that is not known.
class OverrideEvaluator {
 public:
  OverrideEvaluator(const Module& module, const PipelineConstants& constants) {
    for (const Decl* decl : module.declarations()) {
      if (decl->kind != DeclKind::Override) continue;
      try {
        values_[decl] = valueOfOverride(*decl, constants);
      } catch (const SourceError&) {
        // Only expressions that use this override are left without a value.
        values_[decl] = {};
      }
    }
  }

  Value evaluate(const Expr& expr) {
    if (expr.value) return {expr.value, expr.value + expr.type->scalarCount};
    if (expr.phase != Phase::Override || expr.type->scalarCount > kMaxScalars) return {};
    if (expr.kind == ExprKind::Name) return values_[expr.decl];
    std::vector<const Expr*> children(expr.args.begin(), expr.args.end());
    if (expr.left) children.push_back(expr.left);
    if (expr.right) children.push_back(expr.right);
    std::vector<Value> values;
    std::vector<const Scalar*> operands;
    for (const Expr* child : children) {
      Value& value = values.emplace_back(evaluate(*child));
      if (value.empty()) return {};
      if (isShortCircuit(expr.op) && (value[0].integer != 0) == (expr.op == Tok::OrOr)) return value;
      operands.push_back(value.data());
    }
    return fold(expr, operands);
  }

 private:
  static constexpr uint32_t kMaxScalars = 1 << 16;

  Value valueOfOverride(const Decl& decl, const PipelineConstants& constants) {
    const Attribute* id = decl.attribute("id");
    const auto given = constants.find(id ? std::to_string(id->number) : std::string(decl.name));
    if (given != constants.end()) {
      return {castScalar({.real = given->second}, TypeKind::AbstractFloat, decl.type->kind, decl.nameRange)};
    }
    Value value = decl.initializer ? evaluate(*decl.initializer) : Value{};
    if (!value.empty()) value[0] = representable(value[0], decl.type->kind, decl.nameRange);
    return value;
  }

  std::unordered_map<const Decl*, Value> values_;
};

}  // namespace

std::optional<Scalar> Module::evaluate(const Expr& expr, const PipelineConstants& constants) const {
  if (expr.value) return *expr.value;
  try {
    const Value value = OverrideEvaluator(*this, constants).evaluate(expr);
    return value.empty() ? std::nullopt : std::optional(value[0]);
  } catch (const SourceError&) {
    return std::nullopt;
  }
}

}  // namespace framescope::wgsl
