#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace framescope::record {

/// One line of the text that a string or template literal stands for.
struct LiteralLine {
  /// Where its first visible character is written. Both count from 1.
  uint32_t line = 0;
  uint32_t column = 0;
  /// Without white space. Between any two stands a `${}`.
  std::vector<std::string> parts{1};
};

using Literal = std::vector<LiteralLine>;

/// Those of a JavaScript or TypeScript text. It is no parser: where it misreads, lines only go unfound.
std::vector<Literal> literalsOf(std::string_view script);

/// A file that is nothing but such text.
Literal plainLiteral(std::string_view text);

}  // namespace framescope::record
