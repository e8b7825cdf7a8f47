#include "shader/wgsl/resolver.hpp"

namespace framescope::wgsl {
namespace {

void expectTemplateArgs(const Expr& expr, size_t fewest, size_t most) {
  if (expr.templateArgs.size() >= fewest && expr.templateArgs.size() <= most) return;
  fail(expr.range, "'{}' has the wrong number of template arguments", expr.name);
}

}  // namespace

const Type* Resolver::type(Expr& expr) {
  const DepthGuard guard(depth_, kMaxDepth, expr.range);
  if (expr.kind != ExprKind::Name) fail(expr.range, "expected a type");
  if (const Decl* decl = expr.decl = lookUp(expr)) {
    if (decl->kind != DeclKind::Struct && decl->kind != DeclKind::Alias)
      fail(expr.range, "'{}' is not a type", expr.name);
    return expr.type = decl->type;
  }
  const Predeclared& known = predeclared(expr);
  if (known.function) fail(expr.range, "'{}' is not a type", expr.name);
  return expr.type = generatedType(expr, known);
}

const Type* Resolver::generatedType(Expr& expr, const Predeclared& generator) {
  switch (generator.generator) {
    case Generator::None:
      expectTemplateArgs(expr, 0, 0);
      if (generator.type->leaf()->is(TypeKind::F16)) requireExtension("f16", expr);
      return generator.type;
    case Generator::Array:
      return array(expr);
    case Generator::BindingArray: {
      expectTemplateArgs(expr, 2, 2);
      const Type* texture = type(*expr.templateArgs[0]);
      const int64_t count = constantInteger(*expr.templateArgs[1]);
      if (!texture->is(TypeKind::Texture) || count < 1 || count > 1 << 20)
        fail(expr.range, "expected a texture and a count");
      return arrayType(arena_, texture, static_cast<uint32_t>(count));
    }
    case Generator::Pointer:
      return pointer(expr);
    case Generator::StorageTexture:
      return storageTexture(expr, generator.type);
    case Generator::Buffer: {
      expectTemplateArgs(expr, 0, 1);
      Type buffer{.kind = TypeKind::Buffer, .runtimeSized = expr.templateArgs.empty(), .hostShareable = true};
      if (!buffer.runtimeSized) {
        Expr& size = *expr.templateArgs[0];
        if (!value(size)->isInteger() || size.phase == Phase::Runtime) fail(size.range, "expected a size in bytes");
        buffer.size = buffer.count = size.value ? static_cast<uint32_t>(size.value->integer) : 0;
      }
      return arena_.make(buffer);
    }
    default:
      break;
  }
  expectTemplateArgs(expr, 1, 1);
  const Type* element = type(*expr.templateArgs[0]);
  if (generator.generator == Generator::Numeric) {
    if (generator.type->is(TypeKind::Matrix) ? element->isFloat() : element->isScalar()) {
      return withLeaf(arena_, generator.type, element);
    }
  } else if (generator.generator == Generator::Atomic) {
    const bool isPair = element == vectorType(scalarType(TypeKind::U32), 2);
    if (isPair) requireExtension("atomic_vec2u_min_max", expr);
    if (isPair || element->isInteger()) {
      return arena_.make(Type{.kind = TypeKind::Atomic,
                              .hostShareable = true,
                              .hasAtomic = true,
                              .size = element->size,
                              .align = element->align,
                              .element = element});
    }
  } else if (element->isInteger() || element->is(TypeKind::F32)) {
    Type* texture = arena_.make(*generator.type);
    texture->element = element;
    return texture;
  }
  fail(expr.templateArgs[0]->range, "'{}' cannot hold {}", expr.name, typeName(element));
}

const Type* Resolver::array(Expr& expr) {
  expectTemplateArgs(expr, 1, 2);
  const Type* element = type(*expr.templateArgs[0]);
  if (expr.templateArgs.size() == 1) return checkedArray(element, 0, nullptr, expr.range);
  Expr& count = *expr.templateArgs[1];
  // A type is needed even where a value is not.
  const bool outer = std::exchange(shortCircuited_, false);
  value(count);
  shortCircuited_ = outer;
  if (count.type->isInteger() && count.phase == Phase::Override) return checkedArray(element, 0, &count, expr.range);
  if (!count.type->isInteger() || !count.value || count.value->integer < 1) {
    fail(count.range, "an array's length must be a positive integer that is a constant or an override");
  }
  return checkedArray(element, count.value->integer, nullptr, expr.range);
}

const Type* Resolver::checkedArray(const Type* element, int64_t count, const Expr* overrideCount, Range range) {
  if (element->kind > TypeKind::Atomic || element->runtimeSized || element->overrideCount) {
    fail(range, "an array cannot hold {}", typeName(element));
  }
  if (element->depth >= 255) fail(range, "nested more than 255 levels deep");
  if (count > UINT32_MAX / std::max(element->size, element->is(TypeKind::Vector) ? element->align : 1)) {
    fail(range, "this array is larger than 4 GiB");
  }
  return arrayType(arena_, element, static_cast<uint32_t>(count), overrideCount);
}

const Type* Resolver::pointer(Expr& expr) {
  expectTemplateArgs(expr, 2, 3);
  const AddressSpace space = addressSpace(*expr.templateArgs[0]);
  const Type* pointee = type(*expr.templateArgs[1]);
  if (pointee->is(TypeKind::Pointer) || pointee->isHandle())
    fail(expr.range, "nothing points to {}", typeName(pointee));
  return arena_.make(Type{.kind = TypeKind::Pointer,
                          .space = space,
                          .access = accessMode(expr.templateArgs, 2, space),
                          .element = pointee});
}

const Type* Resolver::storageTexture(Expr& expr, const Type* shape) {
  expectTemplateArgs(expr, 2, 2);
  Type* texture = arena_.make(*shape);
  texture->format = enumerant(*expr.templateArgs[0]);
  texture->element = texelComponent(texture->format);
  if (!texture->element) fail(expr.templateArgs[0]->range, "'{}' is not a texel format", texture->format);
  texture->access = accessMode(expr.templateArgs, 1, AddressSpace::Handle);
  return texture;
}

std::string_view Resolver::enumerant(const Expr& name) const {
  if (name.kind != ExprKind::Name || !name.templateArgs.empty()) fail(name.range, "expected a single word");
  if (bound_[name.symbol]) fail(name.range, "a declaration named '{}' hides the word that is needed here", name.name);
  return name.name;
}

AddressSpace Resolver::addressSpace(const Expr& name) const {
  for (const AddressSpace space : {AddressSpace::Function, AddressSpace::Private, AddressSpace::Workgroup,
                                   AddressSpace::Uniform, AddressSpace::Storage, AddressSpace::Immediate}) {
    if (enumerant(name) == spaceName(space)) return space;
  }
  fail(name.range, "expected function, private, workgroup, uniform, storage or immediate");
}

Access Resolver::accessMode(std::span<Expr*> templateArgs, size_t index, AddressSpace space) const {
  if (index >= templateArgs.size()) return space <= AddressSpace::Workgroup ? Access::ReadWrite : Access::Read;
  const Expr& name = *templateArgs.back();
  if (index + 1 < templateArgs.size() || (space != AddressSpace::Storage && space != AddressSpace::Handle)) {
    fail(name.range, "only storage takes an access mode");
  }
  if (enumerant(name) == "read") return Access::Read;
  if (name.name == "read_write") return Access::ReadWrite;
  if (name.name == "write" && space == AddressSpace::Handle) return Access::Write;
  fail(name.range, "'{}' is not a valid access mode here", name.name);
}

}  // namespace framescope::wgsl
