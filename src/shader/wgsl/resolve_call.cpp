#include "shader/wgsl/resolver.hpp"

namespace framescope::wgsl {
namespace {

/// Whether the arguments of a scalar, vector or matrix constructor have the right shapes.
bool shapesFit(const Type* type, std::span<Expr*> args) {
  const Type* first = args[0]->type;
  if (args.size() == 1) {
    if (!type->is(TypeKind::Matrix))
      return first->isScalar() || (first->kind == type->kind && first->count == type->count);
    return first->is(TypeKind::Matrix) && first->count == type->count && first->scalarCount == type->scalarCount;
  }
  uint32_t scalars = 0;
  for (const Expr* arg : args) {
    if (!arg->type->isScalarOrVector()) return false;
    const uint32_t width = arg->type->width();
    if (type->is(TypeKind::Matrix) && width != (first->isScalar() ? 1 : type->element->count)) return false;
    scalars += width;
  }
  return scalars == type->scalarCount;
}

}  // namespace

void Resolver::noOverload(const Expr& call) {
  std::string types;
  for (const Expr* arg : call.args.first(std::min<size_t>(call.args.size(), 20))) {
    types += (types.empty() ? "" : ", ") + typeName(arg->type);
  }
  fail(call.range, "no form of '{}' takes ({})", call.name, types);
}

void Resolver::call(Expr& expr) {
  for (Expr* arg : expr.args) {
    value(*arg);
    expr.phase = std::max(expr.phase, arg->phase);
  }
  if (const Decl* decl = expr.decl = lookUp(expr)) {
    if (decl->kind == DeclKind::Function) return userCall(expr, *decl);
    if (decl->kind < DeclKind::Function) fail(expr.range, "'{}' is not a function or a type", expr.name);
    expr.type = decl->type;
    return construct(expr);
  }
  const Predeclared& known = predeclared(expr);
  if (known.function) {
    expr.builtin = known.function;
    expr.type = builtinCall(expr);
    return;
  }
  const bool infers = known.generator == Generator::Numeric || known.generator == Generator::Array;
  expr.type = infers && expr.templateArgs.empty() ? inferredType(expr, known) : generatedType(expr, known);
  construct(expr);
}

void Resolver::userCall(Expr& expr, const Decl& function) {
  if (!function_) fail(expr.range, "'{}' can be called only from a function", expr.name);
  if (function.attribute("vertex") || function.attribute("fragment") || function.attribute("compute")) {
    fail(expr.range, "the entry point '{}' cannot be called", expr.name);
  }
  if (expr.args.size() != function.children.size()) {
    fail(expr.range, "'{}' takes {} arguments, not {}", expr.name, function.children.size(), expr.args.size());
  }
  for (size_t i = 0; i < expr.args.size(); ++i) {
    const Type* given = expr.args[i]->type;
    const Type* wanted = function.children[i]->type;
    // A pointer to a buffer may stand for one to a smaller or unsized buffer.
    const auto isToBuffer = [](const Type* type) { return type->element && type->element->is(TypeKind::Buffer); };
    if (isToBuffer(given) && isToBuffer(wanted) && given->space == wanted->space) continue;
    convert(*expr.args[i], wanted);
  }
  expr.phase = Phase::Runtime;
  expr.type = function.type;
}

/// The type of `vec3(...)`, `mat2x2(...)` or `array(...)`.
const Type* Resolver::inferredType(const Expr& expr, const Predeclared& generator) {
  const bool isArray = generator.generator == Generator::Array;
  const Type* element = expr.args.empty() && !isArray ? scalarType(TypeKind::AbstractInt) : nullptr;
  for (const Expr* arg : expr.args) {
    const Type* part = isArray ? arg->type : arg->type->leaf();
    element = element ? commonType(element, part) : part;
    if (!element) break;
  }
  if (element && !isArray && generator.type->is(TypeKind::Matrix)) {
    if (!element->isFloat()) element = commonType(element, scalarType(TypeKind::AbstractFloat));
  }
  if (!element || (!isArray && !element->isScalar())) noOverload(expr);
  if (!isArray) return withLeaf(arena_, generator.type, element);
  return checkedArray(element, static_cast<int64_t>(expr.args.size()), nullptr, expr.range);
}

void Resolver::construct(const Expr& expr) const {
  const Type* type = expr.type;
  if (!type->constructible) fail(expr.range, "a value cannot have the type {}", typeName(type));
  if (expr.args.empty()) return;
  if (type->kind > TypeKind::Matrix) {
    const size_t parts = type->is(TypeKind::Array) ? type->count : type->members.size();
    if (expr.args.size() != parts) fail(expr.range, "'{}' takes {} values, not {}", expr.name, parts, expr.args.size());
    for (size_t i = 0; i < parts; ++i) convert(*expr.args[i], type->element ? type->element : type->members[i].type);
    return;
  }
  if (!shapesFit(type, expr.args)) noOverload(expr);
  const bool isConversion = expr.args.size() == 1 && expr.args[0]->type->scalarCount == type->scalarCount;
  if (isConversion) return;
  for (const Expr* arg : expr.args) convert(*arg, vectorType(type->leaf(), arg->type->width()));
}

}  // namespace framescope::wgsl
