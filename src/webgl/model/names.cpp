#include "webgl/model/names.hpp"

#include <cmath>
#include <map>

#include <fmt/format.h>

namespace framescope::webgl {

std::string enumName(Enum value) {
  static const std::map<Enum, std::string_view> kNames{
#define FRAMESCOPE_GL_CONSTANT(name, number) {number, #name},
#include "webgl_constants.inc"
#undef FRAMESCOPE_GL_CONSTANT
  };
  const std::string_view* name = value >= GL_NEVER ? findIn(kNames, value) : nullptr;
  return name ? std::string(name->substr(3)) : std::to_string(value);
}

std::string modeName(Enum mode) {
  constexpr const char* kModes[] = {"POINTS",    "LINES",          "LINE_LOOP",   "LINE_STRIP",
                                    "TRIANGLES", "TRIANGLE_STRIP", "TRIANGLE_FAN"};
  return mode < std::size(kModes) ? kModes[mode] : std::to_string(mode);
}

std::string_view argumentNames(Op op) {
  static const std::map<Op, std::string_view> kArguments{
#include "webgl_arguments.inc"
  };
  const std::string_view* names = findIn(kArguments, op);
  return names ? *names : "";
}

double numberIn(const Value& value) {
  if (const bool* flag = value.getIf<bool>()) return *flag ? 1 : 0;
  const std::string* text = value.getIf<std::string>();
  return text ? std::strtod(text->c_str(), nullptr) : value.number();
}

Value storable(double number) {
  if (std::isnan(number)) return "NaN";
  if (std::isinf(number)) return number > 0 ? "Infinity" : "-Infinity";
  return number == 0 && std::signbit(number) ? Value("-0") : Value(number);
}

bool isDraw(Op op) {
  constexpr Op kDraws[] = {
#include "webgl_draws.inc"
  };
  return std::ranges::count(kDraws, op) > 0;
}

bool isClear(Op op) {
  using enum Op;
  return op == glClear || op == glClearBufferfv || op == glClearBufferiv || op == glClearBufferuiv ||
         op == glClearBufferfi;
}

bool isCopy(Op op) {
  using enum Op;
  return op == glBlitFramebuffer || op == glCopyTexImage2D || op == glCopyTexSubImage2D || op == glCopyTexSubImage3D ||
         op == glCopyBufferSubData || op == glGenerateMipmap || op == glReadPixels;
}

}  // namespace framescope::webgl
