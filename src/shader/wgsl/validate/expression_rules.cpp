#include <algorithm>
#include <cstdlib>
#include <string>

#include "shader/wgsl/constant.hpp"
#include "shader/wgsl/predeclared.hpp"
#include "shader/wgsl/validate/rules.hpp"

namespace framescope::wgsl {
namespace {

constexpr int64_t kWordBits = 32;
constexpr int64_t kMostSubgroupLanes = 128;
constexpr size_t kMostArrayValues = 32767;

/// Empty unless the expression is a constant.
std::span<const Scalar> constantScalars(const Expr& expr) {
  return {expr.value, expr.value ? expr.type->scalarCount : 0};
}

void checkWithin(const Expr& expr, int64_t least, int64_t most, std::string_view what) {
  for (const Scalar& scalar : constantScalars(expr)) {
    if (scalar.integer < least || scalar.integer > most)
      fail(expr.range, "{} must be from {} to {}, not {}", what, least, most, scalar.integer);
  }
}

void checkConstantWithin(const Expr& expr, int64_t least, int64_t most, std::string_view what) {
  if (expr.phase != Phase::Const) fail(expr.range, "{} must be a constant", what);
  checkWithin(expr, least, most, what);
}

/// Whether two constant arguments compare so in any component, once both have the type that the call works in.
bool anyComponent(const Expr& call, const Expr& left, Tok comparison, const Expr& right) {
  for (size_t i = 0; left.value && right.value && i < left.type->scalarCount; ++i) {
    const Scalar a = converted(left.value[i], call.operand, left.range);
    const Scalar b = converted(right.value[i], call.operand, right.range);
    if (foldOperator(comparison, a, b, call.operand, call.range).integer != 0) return true;
  }
  return false;
}

void checkTextureArguments(const Expr& call) {
  const bool hasComponent = call.args[0]->type->isInteger();
  if (hasComponent) checkConstantWithin(*call.args[0], 0, 3, "the component");
  const Type* texture = call.args[hasComponent ? 1 : 0]->type;
  if (texture->texture.coordinates == 1 && (call.name == "textureSampleBias" || call.name == "textureSampleGrad"))
    fail(call.range, "'{}' does not take a texture of one dimension", call.name);
  // An offset is the one vector that can follow the coordinates, but for the two gradients.
  const auto vectors = std::ranges::count(call.args, TypeKind::Vector, [](const Expr* arg) { return arg->type->kind; });
  if (vectors == (call.name == "textureSampleGrad" ? 4 : 2)) checkWithin(*call.args.back(), -8, 7, "an offset");
}

void checkBuiltinArguments(const Expr& call) {
  const std::string_view name = call.name;
  const std::span<Expr*> args = call.args;
  if (name == "clamp") {
    if (anyComponent(call, *args[1], Tok::Greater, *args[2])) fail(call.range, "clamp's low end is above its high end");
  } else if (name == "smoothstep") {
    if (anyComponent(call, *args[0], Tok::Equal, *args[1])) fail(call.range, "smoothstep's two edges are equal");
  } else if (name == "pow") {
    for (size_t i = 0; call.value && i < call.type->scalarCount; ++i) {
      const double base = args[0]->value[i].real;
      if (base < 0 || (base == 0 && args[1]->value[i].real <= 0))
        fail(call.range, "pow needs a base above 0, or a base of 0 and an exponent above 0");
    }
  } else if (name == "ldexp") {
    const int most = call.operand == TypeKind::F16 ? 16 : call.operand == TypeKind::F32 ? 128 : 1024;
    for (const Scalar& exponent : constantScalars(*args[1])) {
      if (exponent.integer > most) fail(args[1]->range, "ldexp's exponent can be at most {}", most);
    }
  } else if (name == "extractBits" || name == "insertBits") {
    const Scalar *offset = args[args.size() - 2]->value, *count = args.back()->value;
    if (offset && count && offset->integer + count->integer > kWordBits)
      fail(call.range, "offset and count add up to more than 32 bits");
  } else if (name == "subgroupBroadcast" || name == "quadBroadcast") {
    checkConstantWithin(*args[1], 0, name == "quadBroadcast" ? 3 : kMostSubgroupLanes - 1, "the lane");
  } else if (name.starts_with("subgroupShuffle")) {
    checkWithin(*args[1], 0, kMostSubgroupLanes - 1, "this argument");
  } else if (name.starts_with("textureSample") || name.starts_with("textureGather")) {
    checkTextureArguments(call);
  } else if (name == "workgroupUniformLoad" && !call.type->constructible) {
    fail(call.range, "a value cannot have the type {}", typeName(call.type));
  }
}

bool isVectorPart(const Expr& expr) {
  if (expr.kind != ExprKind::Member && expr.kind != ExprKind::Index) return false;
  const Type* base = expr.left->type;
  return (base->is(TypeKind::Pointer) ? base->element : base)->is(TypeKind::Vector);
}

/// Decimal digits are rounded, but hexadecimal ones name their bits.
void checkHexadecimalFloat(const Expr& literal) {
  if (!literal.type->isFloat() || literal.name.find_first_of("xX") == std::string_view::npos) return;
  if (std::strtod(std::string(literal.name).c_str(), nullptr) != literal.value->real)
    fail(literal.range, "{} cannot hold this number exactly", typeName(literal.type));
}

}  // namespace

void checkRightOperand(Tok op, TypeKind operand, const Expr& right) {
  if (isShift(op) && operand != TypeKind::AbstractInt) checkWithin(right, 0, kWordBits - 1, "a shift");
  if ((op != Tok::Slash && op != Tok::Percent) || !scalarType(operand)->isInteger()) return;
  for (const Scalar& divisor : constantScalars(right)) {
    if (divisor.integer == 0) fail(right.range, "division by zero");
  }
}

void checkExpression(const Expr* expr) {
  if (!expr) return;
  checkExpression(expr->left);
  const Scalar* left = expr->left ? expr->left->value : nullptr;
  // What a constant `&&` or `||` skips is never evaluated.
  if (isShortCircuit(expr->op) && left && (left->integer != 0) == (expr->op == Tok::OrOr)) return;
  checkExpression(expr->right);
  for (const Expr* arg : expr->args) checkExpression(arg);

  if (expr->kind == ExprKind::Literal) checkHexadecimalFloat(*expr);
  if (expr->kind == ExprKind::Binary && expr->right) checkRightOperand(expr->op, expr->operand, *expr->right);
  if (expr->kind == ExprKind::Unary && expr->op == Tok::And && expr->left && isVectorPart(*expr->left))
    fail(expr->range, "a vector's component has no address. Point to the whole vector");
  if (expr->builtin) checkBuiltinArguments(*expr);
  if (expr->args.size() > kMostArrayValues)
    fail(expr->range, "an array can be made of at most {} values", kMostArrayValues);
}

}  // namespace framescope::wgsl
