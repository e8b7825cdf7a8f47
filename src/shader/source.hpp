#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

namespace framescope::shader {

constexpr size_t kMaxSourceSize = size_t{16} << 20;

/// Byte offsets into a shader's text; `end` is one past the last.
struct Range {
  uint32_t begin = 0;
  uint32_t end = 0;

  bool contains(Range other) const { return begin <= other.begin && other.end <= end; }
  std::string_view of(std::string_view source) const { return source.substr(begin, end - begin); }
};

/// Both count from 1. Columns count code points.
struct Position {
  uint32_t line = 1;
  uint32_t column = 1;
};

/// The length in bytes of the line break at `offset`, or 0. WGSL also breaks at VT, FF, NEL, LS and PS.
size_t lineBreakAt(std::string_view source, size_t offset);

/// Maps offsets to lines. The source must outlive it.
class LineIndex {
 public:
  explicit LineIndex(std::string_view source);

  uint32_t lineCount() const { return static_cast<uint32_t>(lines_.size()); }
  uint32_t lineOf(uint32_t offset) const;
  Position position(uint32_t offset) const;
  /// Without its line break.
  std::string_view text(uint32_t line) const { return lines_[line - 1].of(source_); }

 private:
  std::string_view source_;
  std::vector<Range> lines_;
};

struct Diagnostic {
  Range range;
  std::string message;
};

/// "NAME:LINE:COLUMN: error: MESSAGE", the line, and a caret under the place. Control characters are replaced.
std::string formatDiagnostic(const Diagnostic& diagnostic, std::string_view source, std::string_view name);

/// Unwinds to the enclosing module-scope declaration, where it becomes a diagnostic.
struct SourceError : std::exception {
  explicit SourceError(Diagnostic cause) : diagnostic(std::move(cause)) {}
  const char* what() const noexcept override { return diagnostic.message.c_str(); }

  Diagnostic diagnostic;
};

[[noreturn]] void failWith(Range range, std::string message);

template <typename... Args>
[[noreturn]] void fail(Range range, fmt::format_string<const Args&...> format, const Args&... args) {
  failWith(range, fmt::format(format, args...));
}

/// Caps recursion, so that no input can overflow the stack.
class DepthGuard {
 public:
  DepthGuard(int& depth, int limit, Range range) : depth_(depth) {
    if (depth >= limit) fail(range, "nested more than {} levels deep", limit);
    ++depth_;
  }
  ~DepthGuard() { --depth_; }
  DepthGuard(const DepthGuard&) = delete;
  DepthGuard& operator=(const DepthGuard&) = delete;

 private:
  int& depth_;
};

}  // namespace framescope::shader

// Each language's front end uses these names on nearly every line.
namespace framescope::wgsl {
using namespace shader;
}
namespace framescope::glsl {
using namespace shader;
}
