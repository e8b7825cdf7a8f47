#pragma once

#include <algorithm>

#include "frame/event.hpp"
#include "frame/resources.hpp"
#include "shader/stage.hpp"

namespace framescope::webgl {

// The backend speaks of frames and shaders on nearly every line, so their names need no prefix there.
using namespace frame;
using shader::Stage;
using shader::StageCode;

using Enum = uint32_t;

// NOLINTBEGIN(readability-identifier-naming): as WebGL has them
#define FRAMESCOPE_GL_CONSTANT(name, value) inline constexpr Enum name = value;
#include "webgl_constants.inc"
#undef FRAMESCOPE_GL_CONSTANT
// NOLINTEND(readability-identifier-naming)

/// Such as "LEQUAL". Small numbers have many names, and are left as they are.
std::string enumName(Enum value);
/// Such as "TRIANGLES".
std::string modeName(Enum mode);
/// Between spaces, as the IDL has them. An enum's ends in a colon.
std::string_view argumentNames(Op op);

/// A capture has the numbers that JSON lacks as strings, which WebGL takes too.
double numberIn(const Value& value);
Value storable(double number);
/// As WebGL converts a number to a GLuint or a GLint.
inline Enum enumIn(const Value& value) {
  const double number = numberIn(value);
  return number > -0x1p53 && number < 0x1p53 ? static_cast<Enum>(static_cast<int64_t>(number)) : 0;
}
inline int32_t intIn(const Value& value) { return static_cast<int32_t>(enumIn(value)); }
/// A size or a count, which is 0 where the page gave less.
inline uint32_t countIn(const Value& value) { return std::max(0, intIn(value)); }

/// An object as an argument. WebGL has null for none.
inline Value reference(ObjectId id) { return id == ObjectId::None ? Value() : Value(id); }

bool isDraw(Op op);
bool isClear(Op op);
/// Those that are events of the kind Copy.
bool isCopy(Op op);

/// Null if it lacks the key.
template <typename Map>
auto* findIn(Map& map, const typename std::remove_const_t<Map>::key_type& key) {
  const auto found = map.find(key);
  return found == map.end() ? nullptr : &found->second;
}

}  // namespace framescope::webgl
