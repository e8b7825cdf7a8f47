#include "shader/source.hpp"

#include <algorithm>

#include "base/utf8.hpp"

namespace framescope::shader {
namespace {

uint32_t codePointCount(std::string_view text) {
  uint32_t count = 0;
  for (; !text.empty(); ++count) text.remove_prefix(decodeUtf8(text).length);
  return count;
}

/// The code points from `first`, with one space in place of each C0 or C1 control.
std::string visiblePart(std::string_view text, uint32_t first, uint32_t count) {
  std::string part;
  for (uint64_t index = 0; !text.empty() && index < uint64_t{first} + count; ++index) {
    const CodePoint code = decodeUtf8(text);
    const bool isControl = code.valid && (code.value < 0x20 || (code.value >= 0x7F && code.value < 0xA0));
    if (index >= first) part += isControl ? " " : text.substr(0, code.length);
    text.remove_prefix(code.length);
  }
  return part;
}

}  // namespace

size_t lineBreakAt(std::string_view source, size_t offset) {
  const auto byte = static_cast<uint8_t>(source[offset]);
  if (byte > '\r' && byte < 0xC2) return 0;
  const std::string_view rest = source.substr(offset);
  if (rest.starts_with("\r\n") || rest.starts_with("\xC2\x85")) return 2;
  if (byte >= '\n' && byte <= '\r') return 1;
  return rest.starts_with("\xE2\x80\xA8") || rest.starts_with("\xE2\x80\xA9") ? 3 : 0;
}

LineIndex::LineIndex(std::string_view source) : source_(source) {
  uint32_t begin = 0;
  for (uint32_t i = 0; i < source.size();) {
    const auto length = static_cast<uint32_t>(lineBreakAt(source, i));
    if (length > 0) {
      lines_.push_back({begin, i});
      begin = i + length;
    }
    i += std::max(length, 1U);
  }
  lines_.push_back({begin, static_cast<uint32_t>(source.size())});
}

uint32_t LineIndex::lineOf(uint32_t offset) const {
  const auto after =
      std::partition_point(lines_.begin(), lines_.end(), [&](Range line) { return line.begin <= offset; });
  return static_cast<uint32_t>(after - lines_.begin());
}

Position LineIndex::position(uint32_t offset) const {
  const uint32_t line = lineOf(offset);
  return {line, 1 + codePointCount(Range{lines_[line - 1].begin, offset}.of(source_))};
}

std::string formatDiagnostic(const Diagnostic& diagnostic, std::string_view source, std::string_view name) {
  // Minified shaders are one long line, so only a window of it is shown.
  constexpr uint32_t kWidth = 160;
  const LineIndex lines(source);
  const Position at = lines.position(diagnostic.range.begin);
  const uint32_t first = at.column > kWidth * 3 / 4 ? at.column - kWidth / 2 : 0;
  const std::string shown = visiblePart(lines.text(at.line), first, kWidth);
  const uint32_t indent = at.column - 1 - first;
  const uint32_t room = std::max(codePointCount(shown), indent + 1) - indent;
  const uint32_t carets = std::clamp(codePointCount(diagnostic.range.of(source)), 1U, room);
  return fmt::format("{}:{}:{}: error: {}\n{}\n{}{}\n", visiblePart(name, 0, 4096), at.line, at.column,
                     visiblePart(diagnostic.message, 0, 1000), shown, std::string(indent, ' '),
                     std::string(carets, '^'));
}

void failWith(Range range, std::string message) { throw SourceError({range, std::move(message)}); }

}  // namespace framescope::shader
