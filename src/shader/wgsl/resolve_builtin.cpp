#include "shader/wgsl/constant.hpp"
#include "shader/wgsl/resolver.hpp"

namespace framescope::wgsl {
namespace {

bool isGenericLetter(char letter) { return std::string_view("sgvmq3").find(letter) != std::string_view::npos; }

bool shapeMatches(char letter, const Type* type) {
  if (letter == 'g') return type->isScalarOrVector();
  if (letter == 'v') return type->is(TypeKind::Vector);
  return type->is(TypeKind::Matrix) && (letter == 'm' || type->count == type->element->count);
}

/// The first scalar that a function allows and that `given` converts to.
const Type* preferredScalar(const Type* given, uint8_t allowed, bool mayStayAbstract) {
  for (int kind = 0; kind <= static_cast<int>(TypeKind::Bool); ++kind) {
    const Type* scalar = scalarType(static_cast<TypeKind>(kind));
    if ((allowed >> kind & 1) != 0 && converts(given, scalar) && (mayStayAbstract || !scalar->isAbstract()))
      return scalar;
  }
  return nullptr;
}

/// The type that a letter of Builtin::signature stands for. `shape` is made of `scalar`.
const Type* typeOfLetter(char letter, const Type* scalar, const Type* shape) {
  const auto made = [](TypeKind kind, uint32_t width) { return vectorType(scalarType(kind), width); };
  // clang-format off
  switch (letter) {
    case 's': return scalar;
    case '3': return vectorType(scalar, 3);
    case 't': return matrixType(scalar, shape->element->count, shape->count);
    case 'b': return made(TypeKind::Bool, shape->width());
    case 'e': return made(TypeKind::I32, shape->width());
    case 'B': return made(TypeKind::Bool, 1);
    case 'u': return made(TypeKind::U32, 1);
    case 'i': case 'x': return made(TypeKind::I32, 1);
    case '2': return made(TypeKind::F32, 2);
    case '4': return made(TypeKind::F32, 4);
    case 'I': return made(TypeKind::I32, 4);
    case 'U': return made(TypeKind::U32, 4);
    case '-': return voidType();
    default: return shape;
  }
  // clang-format on
}

const Type* resultStruct(Arena& arena, std::string_view name, const Member& first, const Member& second) {
  StructBuilder builder(name);
  builder.add(first.name, first.type);
  builder.add(second.name, second.type);
  return builder.finish(arena);
}

}  // namespace

const Type* Resolver::builtinCall(Expr& expr) {
  const Builtin& builtin = *expr.builtin;
  if (!builtin.extension.empty()) requireExtension(builtin.extension, expr);
  if (!builtin.isConst) expr.phase = Phase::Runtime;
  if (function_) function_->effects |= builtin.effects;
  const bool takesType = builtin.rule == CallRule::Bitcast || builtin.name.ends_with("View");
  if (expr.templateArgs.size() != (takesType ? 1 : 0)) {
    fail(expr.range, "'{}' has the wrong number of template arguments", expr.name);
  }
  const Type* result = nullptr;
  if (builtin.rule == CallRule::Signature) {
    const size_t bar = builtin.signature.find('|');
    result = overload(expr, builtin.signature.substr(0, bar));
    if (!result && bar != std::string_view::npos) result = overload(expr, builtin.signature.substr(bar + 1));
  } else if (!expr.args.empty()) {
    result = builtin.rule == CallRule::Texture   ? textureCall(expr)
             : builtin.rule == CallRule::Pointer ? pointerCall(expr)
                                                 : bitcast(expr);
  }
  if (!result) noOverload(expr);
  return result;
}

const Type* Resolver::overload(Expr& expr, std::string_view signature) {
  if (expr.args.size() + 2 != signature.size()) return nullptr;
  const Type* scalar = nullptr;
  const Type* shape = nullptr;
  for (size_t i = 0; i < expr.args.size(); ++i) {
    if (!isGenericLetter(signature[i])) continue;
    const Type* given = expr.args[i]->type;
    scalar = scalar ? commonType(scalar, given->leaf()) : given->leaf();
    if (!scalar) return nullptr;
    if (shape || signature[i] == 's' || signature[i] == '3') continue;
    if (!shapeMatches(signature[i], given)) return nullptr;
    shape = given;
  }
  if (scalar) {
    scalar = preferredScalar(scalar, expr.builtin->scalars, expr.phase == Phase::Const);
    if (!scalar) return nullptr;
    expr.operand = scalar->kind;
    if (shape) shape = withLeaf(arena_, shape, scalar);
  }
  for (size_t i = 0; i < expr.args.size(); ++i) {
    if (signature[i] == 'x' && expr.args[i]->type->isInteger()) continue;
    if (!converts(expr.args[i]->type, typeOfLetter(signature[i], scalar, shape))) return nullptr;
  }
  for (size_t i = 0; i < expr.args.size(); ++i) {
    // A constant call in abstract floats has an abstract exponent too.
    if (signature[i] == 'e' && scalar->isAbstract()) continue;
    signature[i] == 'x' ? makeConcrete(*expr.args[i])
                        : convert(*expr.args[i], typeOfLetter(signature[i], scalar, shape));
  }
  if (signature.back() != 'R') return typeOfLetter(signature.back(), scalar, shape);
  if (expr.name == "modf") return resultStruct(arena_, "__modf_result", {"fract", shape}, {"whole", shape});
  const Type* exponent = scalarType(scalar->isAbstract() ? TypeKind::AbstractInt : TypeKind::I32);
  return resultStruct(arena_, "__frexp_result", {"fract", shape}, {"exp", vectorType(exponent, shape->width())});
}

const Type* Resolver::pointerCall(Expr& expr) {
  const Type* pointer = expr.args[0]->type;
  if (!pointer->is(TypeKind::Pointer)) return nullptr;
  if (expr.name.starts_with("atomic")) return atomicCall(expr, pointer);
  const Type* pointee = pointer->element;
  const size_t arity = expr.name == "bufferArrayView" ? 3 : expr.name == "bufferView" ? 2 : 1;
  if (expr.args.size() != arity || pointee->is(TypeKind::Buffer) != expr.name.starts_with("buffer")) return nullptr;
  if (expr.name == "workgroupUniformLoad") {
    if (pointer->space != AddressSpace::Workgroup) return nullptr;
    return pointee->is(TypeKind::Atomic) ? pointee->element : pointee;
  }
  if (expr.name == "arrayLength" && !(pointee->is(TypeKind::Array) && pointee->runtimeSized)) return nullptr;
  if (arity == 1) return scalarType(TypeKind::U32);
  if (!expr.args[1]->type->isInteger() || !expr.args.back()->type->isInteger()) return nullptr;
  Type* view = arena_.make(*pointer);
  view->element = type(*expr.templateArgs[0]);
  return view->element->hostShareable ? view : nullptr;
}

const Type* Resolver::atomicCall(const Expr& expr, const Type* pointer) {
  const size_t arity = expr.name == "atomicLoad" ? 1 : expr.name == "atomicCompareExchangeWeak" ? 3 : 2;
  if (!pointer->element->is(TypeKind::Atomic) || expr.args.size() != arity) return nullptr;
  const Type* held = pointer->element->element;
  if (held->is(TypeKind::Vector) != expr.name.starts_with("atomicStoreM")) return nullptr;
  for (const Expr* arg : expr.args.subspan(1)) convert(*arg, held);
  if (function_ && arity > 1 && pointer->space == AddressSpace::Storage) function_->effects |= kWritesResources;
  if (expr.name.starts_with("atomicStore")) return voidType();
  if (arity < 3) return held;
  return resultStruct(arena_, "__atomic_compare_exchange_result", {"old_value", held},
                      {"exchanged", scalarType(TypeKind::Bool)});
}

const Type* Resolver::bitcast(Expr& expr) {
  const Type* to = type(*expr.templateArgs[0]);
  const Type* from = expr.args[0]->type;
  const auto isNumeric = [](const Type* side) { return side->isScalarOrVector() && !side->leaf()->is(TypeKind::Bool); };
  // An abstract vector with too many components for words is taken as halves.
  if (from->is(TypeKind::Vector) && from->isAbstract() && from->size == 2 * to->size &&
      !to->leaf()->is(TypeKind::F16)) {
    from = vectorType(scalarType(TypeKind::F16), from->width());
    convert(*expr.args[0], from);
  }
  // An abstract integer that is cast to u32 may be in the range of either kind of word.
  const Expr& operand = *expr.args[0];
  if (from->leaf()->is(TypeKind::AbstractInt) && to->leaf()->is(TypeKind::U32) && from->width() == to->width()) {
    for (const Scalar& scalar : std::span(operand.value, operand.value && !shortCircuited_ ? from->width() : 0))
      converted(scalar, scalar.integer < 0 ? TypeKind::I32 : TypeKind::U32, operand.range);
  } else if (from->isAbstract()) {
    makeConcrete(operand);
  }
  return expr.args.size() == 1 && isNumeric(to) && isNumeric(from) && to->size == from->size ? to : nullptr;
}

}  // namespace framescope::wgsl
