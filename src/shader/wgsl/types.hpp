#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "shader/wgsl/arena.hpp"

namespace framescope::wgsl {

struct Expr;
struct Type;

// clang-format off
enum class TypeKind : uint8_t {
  // The scalars, numeric ones in the order in which an abstract value prefers to convert.
  AbstractInt, I32, U32, AbstractFloat, F32, F16, Bool,
  Vector, Matrix, Array, Struct, Atomic, Pointer, Sampler, Texture, Buffer, Void,
};
// clang-format on

enum class AddressSpace : uint8_t { None, Function, Private, Workgroup, Uniform, Storage, Immediate, Handle };
enum class Access : uint8_t { Read, Write, ReadWrite };
enum class TextureKind : uint8_t { Sampled, Depth, Storage, External };

struct TextureShape {
  TextureKind kind = TextureKind::Sampled;
  /// Components of a coordinate: 3 for a cube.
  uint8_t coordinates = 2;
  bool arrayed = false;
  bool cube = false;
  bool multisampled = false;
};

struct Member {
  std::string_view name;
  const Type* type = nullptr;
  uint32_t offset = 0;
  uint32_t size = 0;
};

struct Type {
  TypeKind kind = TypeKind::Void;
  /// Of a pointer.
  AddressSpace space = AddressSpace::None;
  /// Of a pointer or storage texture.
  Access access = Access::Read;
  TextureShape texture;
  /// Whether an expression can hold a value of this type.
  bool constructible = false;
  /// Whether it ends in an array whose length is that of the bound buffer. `size` then counts one element.
  bool runtimeSized = false;
  bool hostShareable = false;
  bool hasAtomic = false;
  uint16_t depth = 0;
  /// Components, columns or elements. 0 for an array that is sized at run time or by an override.
  uint32_t count = 0;
  uint32_t size = 0;
  uint32_t align = 1;
  /// Scalars in a value.
  uint32_t scalarCount = 0;
  /// The component, column, element, pointee or texel component.
  const Type* element = nullptr;
  const Expr* overrideCount = nullptr;
  /// Of a struct, sampler or texture.
  std::string_view name;
  /// Of a storage texture.
  std::string_view format;
  std::span<const Member> members;

  bool is(TypeKind other) const { return kind == other; }
  bool isScalar() const { return kind <= TypeKind::Bool; }
  bool isScalarOrVector() const { return kind <= TypeKind::Vector; }
  bool isInteger() const { return kind <= TypeKind::U32; }
  bool isFloat() const { return kind >= TypeKind::AbstractFloat && kind <= TypeKind::F16; }
  /// A sampler, a texture or a binding_array.
  bool isHandle() const { return leaf()->is(TypeKind::Sampler) || leaf()->is(TypeKind::Texture); }
  bool isAbstract() const;
  /// The scalar inside a vector, matrix or array; else the type itself.
  const Type* leaf() const;
  /// A vector's components; 1 for anything else.
  uint32_t width() const { return kind == TypeKind::Vector ? count : 1; }
  /// Bytes from one element or column to the next.
  uint32_t stride() const;
};

const Type* scalarType(TypeKind kind);
/// The scalar itself for a width of 1.
const Type* vectorType(const Type* scalar, uint32_t width);
const Type* matrixType(const Type* scalar, uint32_t columns, uint32_t rows);
const Type* voidType();
/// The caller checks that the size fits 32 bits.
const Type* arrayType(Arena& arena, const Type* element, uint32_t count, const Expr* overrideCount = nullptr);

/// Lays a struct out, one member at a time.
class StructBuilder {
 public:
  explicit StructBuilder(std::string_view name);
  /// 0 stands for the natural alignment or size. Returns false once the struct passes 4 GiB.
  bool add(std::string_view name, const Type* type, uint32_t align = 0, uint32_t size = 0);
  const Type* finish(Arena& arena);

 private:
  Type type_;
  std::vector<Member> members_;
};

bool sameType(const Type* a, const Type* b);
/// Whether a value converts automatically: it has that type, or an abstract form of it.
bool converts(const Type* from, const Type* to);
/// The type that both convert to, or null.
const Type* commonType(const Type* a, const Type* b);
/// The same shape with another scalar.
const Type* withLeaf(Arena& arena, const Type* type, const Type* scalar);
/// With i32 and f32 in place of abstract numbers.
const Type* concreteType(Arena& arena, const Type* type);

/// As WGSL spells it, such as "array<vec3<f32>, 4>".
std::string typeName(const Type* type);
std::string_view spaceName(AddressSpace space);
std::string_view accessName(Access access);

}  // namespace framescope::wgsl
