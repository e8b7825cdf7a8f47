#include "shader/wgsl/types.hpp"

#include <array>

#include <fmt/format.h>

#include "shader/wgsl/ast.hpp"

namespace framescope::wgsl {
namespace {

uint64_t roundUp(uint64_t value, uint64_t multiple) { return (value + multiple - 1) / multiple * multiple; }

Type repeated(TypeKind kind, const Type* element, uint32_t count) {
  Type type{.kind = kind,
            .constructible = element->constructible && count > 0,
            .hostShareable = element->hostShareable,
            .hasAtomic = element->hasAtomic,
            .depth = static_cast<uint16_t>(element->depth + 1),
            .count = count,
            .align = element->align,
            .scalarCount = element->scalarCount * count,
            .element = element};
  type.size = type.stride() * std::max(count, 1U);
  return type;
}

/// Every scalar, vector and matrix, so that these compare by address.
struct NumericTypes {
  static constexpr size_t kScalars = static_cast<size_t>(TypeKind::Bool) + 1;
  /// By scalar, columns and rows; a vector has one column, and a scalar one row too.
  std::array<std::array<std::array<Type, 5>, 5>, kScalars> table;

  NumericTypes() {
    for (size_t index = 0; index < kScalars; ++index) {
      const auto kind = static_cast<TypeKind>(index);
      const uint32_t size = kind == TypeKind::F16 ? 2 : 4;
      auto& shapes = table[index];
      shapes[1][1] = {.kind = kind,
                      .constructible = true,
                      .hostShareable = kind != TypeKind::Bool,
                      .size = size,
                      .align = size,
                      .scalarCount = 1};
      for (uint32_t rows = 2; rows <= 4; ++rows) {
        shapes[1][rows] = repeated(TypeKind::Vector, &shapes[1][1], rows);
        shapes[1][rows].align = size * (rows == 2 ? 2 : 4);
        for (uint32_t columns = 2; columns <= 4; ++columns) {
          shapes[columns][rows] = repeated(TypeKind::Matrix, &shapes[1][rows], columns);
        }
      }
    }
  }
};

const Type* numericType(TypeKind scalar, uint32_t columns, uint32_t rows) {
  static const NumericTypes kTypes;
  return &kTypes.table[static_cast<size_t>(scalar)][columns][rows];
}

bool sameLength(const Type* a, const Type* b) {
  if (a->count != b->count) return false;
  if (a->overrideCount == b->overrideCount) return true;
  return a->overrideCount && b->overrideCount && a->overrideCount->decl &&
         a->overrideCount->decl == b->overrideCount->decl;
}

/// The results of frexp and modf, which hold an abstract float when their argument was one.
bool isResultStruct(const Type* type) { return type->is(TypeKind::Struct) && type->name.starts_with("__"); }

}  // namespace

const Type* Type::leaf() const {
  const Type* type = this;
  while (type->kind >= TypeKind::Vector && type->kind <= TypeKind::Array) type = type->element;
  return type;
}

bool Type::isAbstract() const {
  const Type* inner = leaf();
  if (isResultStruct(inner)) return inner->members[0].type->isAbstract();
  return inner->is(TypeKind::AbstractInt) || inner->is(TypeKind::AbstractFloat);
}

uint32_t Type::stride() const { return static_cast<uint32_t>(roundUp(element->size, element->align)); }

const Type* scalarType(TypeKind kind) { return numericType(kind, 1, 1); }
const Type* vectorType(const Type* scalar, uint32_t width) { return numericType(scalar->kind, 1, width); }
const Type* matrixType(const Type* scalar, uint32_t columns, uint32_t rows) {
  return numericType(scalar->kind, columns, rows);
}

const Type* voidType() {
  static const Type kVoid;
  return &kVoid;
}

const Type* arrayType(Arena& arena, const Type* element, uint32_t count, const Expr* overrideCount) {
  Type* type = arena.make(repeated(TypeKind::Array, element, count));
  type->overrideCount = overrideCount;
  type->runtimeSized = count == 0 && !overrideCount;
  return type;
}

StructBuilder::StructBuilder(std::string_view name)
    : type_{.kind = TypeKind::Struct, .constructible = true, .hostShareable = true, .name = name} {}

bool StructBuilder::add(std::string_view name, const Type* type, uint32_t align, uint32_t size) {
  if (align == 0) align = type->align;
  if (size == 0) size = type->size;
  const uint64_t offset = roundUp(type_.size, align);
  type_.align = std::max(type_.align, align);
  if (roundUp(offset + size, type_.align) > UINT32_MAX) return false;
  members_.push_back({name, type, static_cast<uint32_t>(offset), size});
  type_.size = static_cast<uint32_t>(offset + size);
  type_.scalarCount += type->scalarCount;
  type_.depth = std::max<uint16_t>(type_.depth, type->depth + 1);
  type_.constructible = type_.constructible && type->constructible;
  type_.hostShareable = type_.hostShareable && type->hostShareable;
  type_.hasAtomic = type_.hasAtomic || type->hasAtomic;
  type_.runtimeSized = type->runtimeSized;
  return true;
}

const Type* StructBuilder::finish(Arena& arena) {
  type_.size = static_cast<uint32_t>(roundUp(type_.size, type_.align));
  type_.members = arena.copy<Member>(members_);
  return arena.make(type_);
}

bool sameType(const Type* a, const Type* b) {
  if (a == b) return true;
  if (!a || !b || a->kind != b->kind || a->kind <= TypeKind::Matrix) return false;
  if (a->is(TypeKind::Struct)) {
    return isResultStruct(a) && a->name == b->name && a->members[0].type == b->members[0].type;
  }
  return sameLength(a, b) && a->space == b->space && a->access == b->access && a->name == b->name &&
         a->format == b->format && sameType(a->element, b->element);
}

bool converts(const Type* from, const Type* to) {
  if (from == to) return true;
  if (from->is(TypeKind::AbstractInt)) return to->kind < TypeKind::Bool;
  if (from->is(TypeKind::AbstractFloat)) return to->isFloat();
  if (from->kind != to->kind) return false;
  if (from->kind >= TypeKind::Vector && from->kind <= TypeKind::Array) {
    return sameLength(from, to) && converts(from->element, to->element);
  }
  if (isResultStruct(from)) return from->name == to->name && converts(from->members[0].type, to->members[0].type);
  return sameType(from, to);
}

const Type* commonType(const Type* a, const Type* b) {
  if (converts(a, b)) return b;
  return converts(b, a) ? a : nullptr;
}

const Type* withLeaf(Arena& arena, const Type* type, const Type* scalar) {
  if (type->is(TypeKind::Matrix)) return matrixType(scalar, type->count, type->element->count);
  if (type->is(TypeKind::Array)) return arrayType(arena, withLeaf(arena, type->element, scalar), type->count);
  return vectorType(scalar, type->width());
}

const Type* concreteType(Arena& arena, const Type* type) {
  if (!type->isAbstract()) return type;
  if (type->is(TypeKind::Array)) return arrayType(arena, concreteType(arena, type->element), type->count);
  if (!type->is(TypeKind::Struct)) {
    return withLeaf(arena, type, scalarType(type->leaf()->isFloat() ? TypeKind::F32 : TypeKind::I32));
  }
  StructBuilder builder(type->name);
  for (const Member& member : type->members) builder.add(member.name, concreteType(arena, member.type));
  return builder.finish(arena);
}

std::string typeName(const Type* type) {
  constexpr std::array kScalarNames{"abstract-int", "i32", "u32", "abstract-float", "f32", "f16", "bool"};
  if (type->isScalar()) return kScalarNames[static_cast<size_t>(type->kind)];
  const std::string element = type->element ? typeName(type->element) : "";
  switch (type->kind) {
    case TypeKind::Vector:
      return fmt::format("vec{}<{}>", type->count, element);
    case TypeKind::Matrix:
      return fmt::format("mat{}x{}<{}>", type->count, type->element->count, typeName(type->leaf()));
    case TypeKind::Array:
      if (type->isHandle()) return fmt::format("binding_array<{}, {}>", element, type->count);
      if (type->overrideCount) {
        return fmt::format("array<{}, {}>", element, type->overrideCount->decl ? type->overrideCount->name : "...");
      }
      return type->count > 0 ? fmt::format("array<{}, {}>", element, type->count) : fmt::format("array<{}>", element);
    case TypeKind::Atomic:
      return fmt::format("atomic<{}>", element);
    case TypeKind::Pointer:
      return fmt::format("ptr<{}, {}, {}>", spaceName(type->space), element, accessName(type->access));
    case TypeKind::Buffer:
      return type->count > 0 ? fmt::format("buffer<{}>", type->count) : "buffer";
    case TypeKind::Void:
      return "no value";
    default:
      break;
  }
  if (!type->format.empty()) return fmt::format("{}<{}, {}>", type->name, type->format, accessName(type->access));
  const bool sampled = type->is(TypeKind::Texture) && type->texture.kind == TextureKind::Sampled;
  return sampled ? fmt::format("{}<{}>", type->name, element) : std::string(type->name);
}

std::string_view spaceName(AddressSpace space) {
  constexpr std::array kNames{"", "function", "private", "workgroup", "uniform", "storage", "immediate", "handle"};
  return kNames[static_cast<size_t>(space)];
}

std::string_view accessName(Access access) {
  constexpr std::array kNames{"read", "write", "read_write"};
  return kNames[static_cast<size_t>(access)];
}

}  // namespace framescope::wgsl
