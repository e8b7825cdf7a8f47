#pragma once

#include <string>
#include <vector>

#include "shader/source.hpp"

namespace framescope::glsl {

struct Token {
  enum class Kind : uint8_t { Name, Number, Symbol, End };
  Kind kind = Kind::End;
  std::string text;
  /// Where it stands in the source. One from a macro's body stands where the macro was used.
  Range origin;
  bool startsLine = false;
  bool afterSpace = false;
  /// The name of a macro within that macro, which is never expanded.
  bool frozen = false;

  bool is(std::string_view other) const { return text == other; }
  bool isName() const { return kind == Kind::Name; }
};

using Tokens = std::vector<Token>;

/// Drops comments and joins continued lines. Any byte is some token, since it may lie in a branch that is skipped.
Tokens tokensOf(std::string_view source);

/// The value of the expression of an #if, whose macros have been expanded. `place` is the directive's.
int64_t evaluateCondition(const Tokens& tokens, Range place);

}  // namespace framescope::glsl
