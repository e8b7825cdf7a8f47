#include "shader/wgsl/constant.hpp"
#include "shader/wgsl/resolver.hpp"

namespace framescope::wgsl {
namespace {

/// The result of `*` where one side is a matrix, or null.
const Type* matrixProduct(const Type* left, const Type* right, const Type* scalar) {
  const auto rowsOf = [](const Type* type) { return type->is(TypeKind::Matrix) ? type->element->count : type->count; };
  if (left->isScalar()) return matrixType(scalar, right->count, rowsOf(right));
  if (right->isScalar()) return matrixType(scalar, left->count, rowsOf(left));
  if (left->count != rowsOf(right)) return nullptr;
  if (left->is(TypeKind::Vector)) return vectorType(scalar, right->count);
  return right->is(TypeKind::Vector) ? vectorType(scalar, rowsOf(left))
                                     : matrixType(scalar, right->count, rowsOf(left));
}

/// The result of an operator on scalars and vectors, or null.
const Type* componentwise(Tok op, const Type* left, const Type* right, const Type* scalar) {
  const bool isBool = scalar->is(TypeKind::Bool);
  const bool sameWidth = left->width() == right->width();
  const Type* result = vectorType(scalar, std::max(left->width(), right->width()));
  bool valid = false;
  if (isShortCircuit(op)) {
    valid = isBool && result->isScalar();
  } else if (isComparison(op)) {
    valid = sameWidth && (!isBool || op == Tok::Equal || op == Tok::NotEqual);
    result = vectorType(scalarType(TypeKind::Bool), left->width());
  } else if (isShift(op)) {
    valid = sameWidth && scalar->isInteger() && converts(right->leaf(), scalarType(TypeKind::U32));
  } else if (isBitwise(op)) {
    valid = sameWidth && (scalar->isInteger() || (isBool && op != Tok::Xor));
  } else {
    valid = !isBool && (sameWidth || left->isScalar() || right->isScalar());
  }
  return valid ? result : nullptr;
}

}  // namespace

void Resolver::expression(Expr& expr) {
  if (expr.kind == ExprKind::Literal) {
    if (expr.type->is(TypeKind::F16)) requireExtension("f16", expr);
    return;
  }
  if (expr.kind == ExprKind::Name) return name(expr);
  const DepthGuard guard(depth_, kMaxDepth, expr.range);
  if (expr.kind == ExprKind::Call) {
    call(expr);
  } else if (expr.kind == ExprKind::Member) {
    member(expr);
  } else if (expr.kind == ExprKind::Binary) {
    binary(expr);
  } else if (expr.kind == ExprKind::Index) {
    index(expr);
  } else {
    unary(expr);
  }
  if (expr.phase == Phase::Const && !expr.value && !shortCircuited_) foldConstant(expr);
}

void Resolver::foldConstant(Expr& expr) {
  operands_.clear();
  if (expr.left) operands_.push_back(expr.left->value);
  if (expr.right) operands_.push_back(expr.right->value);
  for (const Expr* arg : expr.args) operands_.push_back(arg->value);
  const bool known = std::find(operands_.begin(), operands_.end(), nullptr) == operands_.end();
  if (!known || expr.type->scalarCount > scalarBudget_) return;
  scalarBudget_ -= expr.type->scalarCount;
  expr.value = arena_.copy<Scalar>(fold(expr, operands_)).data();
}

const Type* Resolver::value(Expr& expr) {
  expression(expr);
  if (expr.type->is(TypeKind::Void)) fail(expr.range, "'{}' returns no value", expr.name);
  return expr.type;
}

int64_t Resolver::constantInteger(Expr& expr) {
  if (!value(expr)->isInteger() || !expr.value) fail(expr.range, "expected a constant integer");
  return expr.value->integer;
}

void Resolver::convert(const Expr& expr, const Type* to) const {
  if (expr.type == to) return;
  if (!converts(expr.type, to)) fail(expr.range, "expected {}, found {}", typeName(to), typeName(expr.type));
  if (!expr.value || shortCircuited_ || !expr.type->isAbstract()) return;
  for (const Scalar& scalar : std::span(expr.value, to->scalarCount)) converted(scalar, to->leaf()->kind, expr.range);
}

void Resolver::makeConcrete(const Expr& expr) const { convert(expr, concreteType(arena_, expr.type)); }

void Resolver::name(Expr& expr) {
  const Decl* decl = expr.decl = lookUp(expr);
  if (!decl) predeclared(expr);
  if (!decl || decl->kind > DeclKind::Parameter) fail(expr.range, "'{}' is not a value", expr.name);
  expr.type = decl->type;
  expr.value = decl->value;
  expr.phase = decl->kind == DeclKind::Const      ? Phase::Const
               : decl->kind == DeclKind::Override ? Phase::Override
                                                  : Phase::Runtime;
  if (decl->space != AddressSpace::Handle) expr.space = decl->space;
  expr.access = decl->access;
}

void Resolver::unary(Expr& expr) {
  const Expr& operand = *expr.left;
  const Type* type = expr.type = value(*expr.left);
  const Type* scalar = type->leaf();
  expr.phase = operand.phase;
  bool valid = type->isScalarOrVector();
  if (expr.op == Tok::And) {
    valid = operand.space != AddressSpace::None;
    expr.type =
        arena_.make(Type{.kind = TypeKind::Pointer, .space = operand.space, .access = operand.access, .element = type});
  } else if (expr.op == Tok::Star) {
    valid = type->is(TypeKind::Pointer);
    expr.type = type->element;
    expr.space = type->space;
    expr.access = type->access;
  } else if (expr.op == Tok::Minus) {
    valid = valid && !scalar->is(TypeKind::Bool) && !scalar->is(TypeKind::U32);
  } else {
    valid = valid && (expr.op == Tok::Bang ? scalar->is(TypeKind::Bool) : scalar->isInteger());
  }
  if (!valid) fail(expr.range, "'{}' does not apply to this {}", expr.name, typeName(type));
}

void Resolver::binary(Expr& expr) {
  value(*expr.left);
  const Scalar* known = expr.left->value;
  const bool decided = isShortCircuit(expr.op) && known && (known->integer != 0) == (expr.op == Tok::OrOr);
  const bool outer = std::exchange(shortCircuited_, shortCircuited_ || decided);
  value(*expr.right);
  shortCircuited_ = outer;
  expr.phase = std::max(expr.left->phase, expr.right->phase);
  expr.type = binaryType(expr);
  if (decided && expr.phase == Phase::Const) expr.value = known;
}

const Type* Resolver::binaryType(Expr& expr) {
  const Type* left = expr.left->type;
  const Type* right = expr.right->type;
  const Type* scalar = isShift(expr.op) ? left->leaf() : commonType(left->leaf(), right->leaf());
  const Type* result = nullptr;
  if (scalar && left->kind <= TypeKind::Matrix && right->kind <= TypeKind::Matrix) {
    if (expr.phase != Phase::Const) scalar = concreteType(arena_, scalar);
    expr.operand = scalar->kind;
    if (left->isScalarOrVector() && right->isScalarOrVector()) {
      result = componentwise(expr.op, left, right, scalar);
    } else if (expr.op == Tok::Star) {
      result = matrixProduct(left, right, scalar);
    } else if (expr.op == Tok::Plus || expr.op == Tok::Minus) {
      result = commonType(left, right);
    }
  }
  if (!result) fail(expr.range, "'{}' does not apply to {} and {}", expr.name, typeName(left), typeName(right));
  convert(*expr.left, withLeaf(arena_, left, scalar));
  convert(*expr.right, withLeaf(arena_, right, isShift(expr.op) ? scalarType(TypeKind::U32) : scalar));
  return result;
}

/// What an index or member selects from. Through a reference or a pointer, the result is a reference too.
const Type* Resolver::accessBase(Expr& expr) {
  const Type* base = value(*expr.left);
  const bool isPointer = base->is(TypeKind::Pointer);
  expr.phase = expr.left->phase;
  expr.space = isPointer ? base->space : expr.left->space;
  expr.access = isPointer ? base->access : expr.left->access;
  return isPointer ? base->element : base;
}

void Resolver::index(Expr& expr) {
  const Type* base = accessBase(expr);
  const Expr& index = *expr.right;
  if (base->kind < TypeKind::Vector || base->kind > TypeKind::Array) {
    fail(expr.range, "{} cannot be indexed", typeName(base));
  }
  if (!value(*expr.right)->isInteger()) fail(index.range, "an index must be an integer, not {}", typeName(index.type));
  makeConcrete(index);
  if (index.phase != Phase::Const) makeConcrete(*expr.left);
  if (index.value && !shortCircuited_ &&
      (index.value->integer < 0 || (base->count > 0 && index.value->integer >= base->count))) {
    fail(index.range, "index {} is out of bounds", index.value->integer);
  }
  expr.phase = std::max(expr.phase, index.phase);
  expr.type = expr.phase == Phase::Const ? base->element : concreteType(arena_, base->element);
}

void Resolver::member(Expr& expr) {
  const Type* base = accessBase(expr);
  for (const Member& candidate : base->members) {
    if (candidate.name != expr.name) continue;
    expr.selector = static_cast<uint32_t>(&candidate - base->members.data());
    expr.type = candidate.type;
    return;
  }
  const std::string_view letters = std::string_view(expr.name[0] >= 'w' ? "xyzw" : "rgba").substr(0, base->width());
  if (!base->is(TypeKind::Vector) || expr.name.size() > 4 ||
      expr.name.find_first_not_of(letters) != std::string_view::npos) {
    fail(expr.range, "{} has no member '{}'", typeName(base), expr.name);
  }
  for (size_t i = 0; i < expr.name.size(); ++i) expr.selector |= letters.find(expr.name[i]) << (2 * i);
  expr.type = vectorType(base->element, static_cast<uint32_t>(expr.name.size()));
}

}  // namespace framescope::wgsl
