// The columns that text takes on a terminal.
#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/terminal.hpp"
#include "base/utf8.hpp"

namespace framescope {
namespace {

size_t columnsOfCharacter(char32_t code) {
  struct Run {
    char32_t last;
    size_t columns;
  };
  static constexpr Run kRuns[] = {
#include "character_widths.inc"
  };
  return std::ranges::lower_bound(kRuns, code, {}, &Run::last)->columns;
}

/// The bytes and columns of the first character or colour sequence.
std::pair<size_t, size_t> firstGlyph(std::string_view text) {
  if (text.starts_with("\x1b[")) return {std::min(text.find('m'), text.size() - 1) + 1, 0};
  const CodePoint code = decodeUtf8(text);
  return {code.length, columnsOfCharacter(code.value)};
}

}  // namespace

size_t displayWidth(std::string_view text) {
  size_t width = 0;
  while (!text.empty()) {
    const auto [bytes, columns] = firstGlyph(text);
    width += columns;
    text.remove_prefix(bytes);
  }
  return width;
}

std::string truncateToWidth(std::string_view text, size_t columns) {
  if (displayWidth(text) <= columns) return std::string(text);
  if (columns == 0) return {};
  size_t end = 0;
  for (size_t width = 0;;) {
    const auto [bytes, more] = firstGlyph(text.substr(end));
    width += more;
    if (width >= columns) break;
    end += bytes;
  }
  const std::string_view kept = text.substr(0, end);
  return fmt::format("{}…{}", kept, kept.find('\x1b') == std::string_view::npos ? "" : "\x1b[0m");
}

std::string padToWidth(std::string_view text, size_t columns) {
  return std::string(text) + std::string(columns - std::min(columns, displayWidth(text)), ' ');
}

}  // namespace framescope
