#pragma once

#include <map>

#include "shader/glsl/tokens.hpp"

namespace framescope::glsl {

/// What a #line makes of the lines that follow it.
struct LineDirective {
  /// The number that it gives to the first of them.
  int64_t line = 1;
  int64_t sourceNumber = 0;
};

struct Preprocessed {
  /// 100 or 300.
  int version = 100;
  /// The directives that a compiler still needs: #version, #extension and #pragma.
  std::string header;
  Tokens tokens;
  /// By the line of the source that follows each.
  std::map<uint32_t, LineDirective> lineDirectives;
};

/// `extensions` are those that the context has enabled, by WebGL's names. Throws SourceError.
Preprocessed preprocess(std::string_view source, const LineIndex& lines, const std::vector<std::string>& extensions);

}  // namespace framescope::glsl
