#include "shader/wgsl/constant.hpp"

#include <cfloat>
#include <cmath>

#include "base/half.hpp"

namespace framescope::wgsl {
namespace {

constexpr double kGreatestHalf = 65504;

bool isFloatKind(TypeKind kind) { return scalarType(kind)->isFloat(); }

template <typename T>
bool compareValues(Tok op, T a, T b) {
  if (op == Tok::Less) return a < b;
  if (op == Tok::LessEqual) return a <= b;
  if (op == Tok::Greater) return a > b;
  if (op == Tok::GreaterEqual) return a >= b;
  return (a == b) == (op == Tok::Equal);
}

double foldReals(Tok op, double a, double b) {
  if (op == Tok::Plus) return a + b;
  if (op == Tok::Minus) return a - b;
  if (op == Tok::Star) return a * b;
  return op == Tok::Slash ? a / b : std::fmod(a, b);
}

Scalar foldShift(Tok op, int64_t value, int64_t by, TypeKind kind, Range range) {
  if (by < 0 || (kind != TypeKind::AbstractInt && by >= 32)) fail(range, "a shift by {} is out of range", by);
  if (op == Tok::ShiftRight) return integerScalar(value >> std::min<int64_t>(by, 63));
  if (value == 0) return {};
  const Scalar shifted = wrapped(static_cast<uint64_t>(value) << (by & 63), kind);
  if (by > 63 || shifted.integer >> by != value) fail(range, "this shift overflows");
  return shifted;
}

Scalar foldIntegers(Tok op, int64_t a, int64_t b, TypeKind kind, Range range) {
  if (isShift(op)) return foldShift(op, a, b, kind, range);
  if (op == Tok::And || op == Tok::AndAnd) return integerScalar(a & b);
  if (op == Tok::Or || op == Tok::OrOr) return integerScalar(a | b);
  if (op == Tok::Xor) return integerScalar(a ^ b);
  if (op == Tok::Slash || op == Tok::Percent) {
    if (b == 0) fail(range, "division by zero");
    if (b == -1 && a == (kind == TypeKind::I32 ? INT32_MIN : INT64_MIN)) fail(range, "this division overflows");
    return integerScalar(op == Tok::Slash ? a / b : a % b);
  }
  const auto x = static_cast<uint64_t>(a);
  const auto y = static_cast<uint64_t>(b);
  const Scalar result = wrapped(op == Tok::Plus ? x + y : op == Tok::Minus ? x - y : x * y, kind);
  // A result that wrapped at 64 bits is about 2^64 away from the same sum in floating point.
  const double estimate = foldReals(op, static_cast<double>(a), static_cast<double>(b));
  if (kind == TypeKind::AbstractInt && std::abs(estimate - result.real) > 0x1p62) fail(range, "this value overflows");
  return result;
}

Value foldProduct(const Expr& expr, Operands operands) {
  const Type* left = expr.left->type;
  const uint32_t inner = left->count;
  const uint32_t rows = left->is(TypeKind::Matrix) ? left->element->count : 1;
  Value result;
  for (uint32_t index = 0; index < expr.type->scalarCount; ++index) {
    double sum = 0;
    for (uint32_t k = 0; k < inner; ++k) {
      sum += operands[0][k * rows + index % rows].real * operands[1][index / rows * inner + k].real;
    }
    result.push_back(representable({.real = sum}, expr.operand, expr.range));
  }
  return result;
}

Value foldBinary(const Expr& expr, Operands operands) {
  const Type* left = expr.left->type;
  const Type* right = expr.right->type;
  const bool hasMatrix = left->is(TypeKind::Matrix) || right->is(TypeKind::Matrix);
  if (expr.op == Tok::Star && hasMatrix && !left->isScalar() && !right->isScalar()) return foldProduct(expr, operands);
  Value result(expr.type->scalarCount);
  for (size_t i = 0; i < result.size(); ++i) {
    const Scalar a = representable(operands[0][left->isScalar() ? 0 : i], expr.operand, expr.left->range);
    const Scalar b = representable(operands[1][right->isScalar() ? 0 : i],
                                   isShift(expr.op) ? TypeKind::U32 : expr.operand, expr.right->range);
    result[i] = foldOperator(expr.op, a, b, expr.operand, expr.range);
  }
  return result;
}

Value foldUnary(const Expr& expr, const Scalar* operand) {
  const TypeKind kind = expr.type->leaf()->kind;
  Value result(operand, operand + expr.type->scalarCount);
  for (Scalar& scalar : result) {
    if (isFloatKind(kind)) {
      scalar.real = -scalar.real;
    } else if (expr.op == Tok::Minus) {
      // The least integer is its own negation, even when it is abstract.
      scalar = wrapped(0 - static_cast<uint64_t>(scalar.integer), kind);
    } else {
      scalar = expr.op == Tok::Bang ? integerScalar(scalar.integer ^ 1) : wrapped(~scalar.integer, kind);
    }
  }
  return result;
}

Value foldAccess(const Expr& expr, Operands operands) {
  const Type* base = expr.left->type;
  Value result;
  if (expr.kind == ExprKind::Member && base->is(TypeKind::Vector)) {
    for (uint32_t i = 0; i < expr.type->width(); ++i) result.push_back(operands[0][(expr.selector >> (2 * i)) & 3]);
    return result;
  }
  size_t first = 0;
  if (expr.kind == ExprKind::Member) {
    for (const Member& member : base->members.first(expr.selector)) first += member.type->scalarCount;
  } else {
    const int64_t index = operands[1]->integer;
    if (index < 0 || index >= base->count) fail(expr.right->range, "index {} is out of bounds", index);
    first = index * expr.type->scalarCount;
  }
  result.assign(operands[0] + first, operands[0] + first + expr.type->scalarCount);
  return result;
}

Value foldConstructor(const Expr& expr, Operands operands) {
  const Type* type = expr.type;
  Value result;
  result.reserve(type->scalarCount);
  for (size_t i = 0; i < operands.size(); ++i) {
    const Type* from = expr.args[i]->type;
    if (type->kind > TypeKind::Matrix) {
      const Type* part = type->is(TypeKind::Array) ? type->element : type->members[i].type;
      appendConverted(result, operands[i], from, part, expr.args[i]->range);
      continue;
    }
    for (const Scalar& scalar : std::span(operands[i], from->scalarCount)) {
      result.push_back(castScalar(scalar, from->leaf()->kind, type->leaf()->kind, expr.args[i]->range));
    }
  }
  // No arguments give zeros, and one scalar fills a vector.
  result.resize(type->scalarCount, result.empty() ? Scalar{} : Scalar(result[0]));
  return result;
}

}  // namespace

Scalar representable(Scalar scalar, TypeKind kind, Range range) {
  const double magnitude = std::abs(scalar.real);
  switch (kind) {
    case TypeKind::I32:
    case TypeKind::U32:
      if (wrapped(scalar.integer, kind).integer == scalar.integer) return scalar;
      fail(range, "{} does not fit in {}", scalar.integer, typeName(scalarType(kind)));
    case TypeKind::AbstractFloat:
      if (std::isfinite(magnitude)) return scalar;
      break;
    case TypeKind::F32:
      if (magnitude < 0x1.ffffffp127) {
        return {.real = static_cast<float>(std::clamp<double>(scalar.real, -FLT_MAX, FLT_MAX))};
      }
      break;
    case TypeKind::F16:
      if (magnitude < 65520) return {.real = halfValue(halfBits(scalar.real))};
      break;
    default:
      return scalar;
  }
  fail(range, "{} does not fit in {}", scalar.real, typeName(scalarType(kind)));
}

Scalar converted(Scalar scalar, TypeKind kind, Range range) {
  if (kind == TypeKind::F32 && std::abs(scalar.real) > FLT_MAX)
    fail(range, "{} does not fit in f32, whose greatest value is {}", scalar.real, double{FLT_MAX});
  if (kind == TypeKind::F16 && std::abs(scalar.real) > kGreatestHalf)
    fail(range, "{} does not fit in f16, whose greatest value is {}", scalar.real, kGreatestHalf);
  return representable(scalar, kind, range);
}

Scalar wrapped(uint64_t bits, TypeKind kind) {
  if (kind == TypeKind::I32) return integerScalar(static_cast<int32_t>(bits));
  return integerScalar(kind == TypeKind::U32 ? static_cast<uint32_t>(bits) : static_cast<int64_t>(bits));
}

Scalar castScalar(Scalar scalar, TypeKind from, TypeKind to, Range range) {
  if (to == TypeKind::Bool) return integerScalar(scalar.real != 0 ? 1 : 0);
  if (isFloatKind(to) || from == TypeKind::AbstractInt) return converted(scalar, to, range);
  if (!isFloatKind(from)) return wrapped(scalar.integer, to);
  const double low = to == TypeKind::U32 ? 0 : INT32_MIN;
  // The greatest integer that both types hold.
  const double end = to == TypeKind::U32 ? 0x1p32 : 0x1p31;
  const double high = from == TypeKind::F32 ? std::nextafter(static_cast<float>(end), 0.0F) : end - 1;
  return integerScalar(static_cast<int64_t>(std::clamp(scalar.real, low, high)));
}

void appendConverted(Value& out, const Scalar* scalars, const Type* type, const Type* target, Range range) {
  const TypeKind kind = target->leaf()->kind;
  for (const Scalar& scalar : std::span(scalars, type->scalarCount)) out.push_back(converted(scalar, kind, range));
}

Scalar foldOperator(Tok op, Scalar left, Scalar right, TypeKind kind, Range range) {
  if (isComparison(op)) {
    const bool holds =
        isFloatKind(kind) ? compareValues(op, left.real, right.real) : compareValues(op, left.integer, right.integer);
    return integerScalar(holds ? 1 : 0);
  }
  if (!isFloatKind(kind)) return foldIntegers(op, left.integer, right.integer, kind, range);
  return representable({.real = foldReals(op, left.real, right.real)}, kind, range);
}

Value fold(const Expr& expr, Operands operands) {
  if (expr.kind == ExprKind::Unary) return foldUnary(expr, operands[0]);
  if (expr.kind == ExprKind::Binary) return foldBinary(expr, operands);
  if (expr.kind != ExprKind::Call) return foldAccess(expr, operands);
  return expr.builtin ? foldBuiltin(expr, operands) : foldConstructor(expr, operands);
}

}  // namespace framescope::wgsl
