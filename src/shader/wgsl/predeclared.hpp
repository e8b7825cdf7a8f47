#pragma once

#include <cstdint>
#include <string_view>

#include "shader/wgsl/types.hpp"

// The types and functions that every shader can name.
namespace framescope::wgsl {

/// How calls of a built-in function are checked.
enum class CallRule : uint8_t { Signature, Texture, Pointer, Bitcast };

struct Builtin {
  std::string_view name;
  CallRule rule = CallRule::Signature;
  /// Overloads separated by '|', each a letter for every parameter, '>' and one for the result. T is the scalar that
  /// the call works in, and the first g, v or m sets the shape.
  ///   s  T              g  T or vecN<T>      v  vecN<T>        m  matCxR<T>    q  square m    t  m transposed
  ///   3  vec3<T>        b  bool, shaped      e  i32, shaped    x  i32 or u32   B  bool        u  u32     i  i32
  ///   2  vec2f          4  vec4f             I  vec4i          U  vec4u        R  the struct of frexp or modf
  ///   -  no value
  std::string_view signature;
  /// The scalars that T may be: a bit for each TypeKind.
  uint8_t scalars = 0;
  bool isConst = false;
  /// Effect bits.
  uint8_t effects = 0;
  /// What the shader must enable first, if anything.
  std::string_view extension;
};

/// What the template list after a name must hold.
enum class Generator : uint8_t {
  None,
  Numeric,
  Array,
  BindingArray,
  Atomic,
  Pointer,
  SampledTexture,
  StorageTexture,
  Buffer
};

struct Predeclared {
  const Builtin* function = nullptr;
  /// The type itself if there is no generator; else, where there is one, an instance to copy the shape from.
  const Type* type = nullptr;
  Generator generator = Generator::None;
};

/// Null for any other name.
const Predeclared* findPredeclared(std::string_view name);

/// The component type of a storage texture's format, or null for an unknown format.
const Type* texelComponent(std::string_view format);

}  // namespace framescope::wgsl
