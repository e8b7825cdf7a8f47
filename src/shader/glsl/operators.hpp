#pragma once

#include <array>

#include "shader/words.hpp"

namespace framescope::glsl {

/// How tightly a binary operator binds, from 1. It is 0 for anything else.
inline int precedenceOf(std::string_view symbol) {
  constexpr std::array<std::string_view, 11> kLevels{"||",    "^^",        "&&",    "|",   "^",    "&",
                                                     "== !=", "< > <= >=", "<< >>", "+ -", "* / %"};
  for (size_t level = 0; level < kLevels.size(); ++level) {
    if (shader::hasWord(kLevels[level], symbol)) return static_cast<int>(level) + 1;
  }
  return 0;
}

}  // namespace framescope::glsl
