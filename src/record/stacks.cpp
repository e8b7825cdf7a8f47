#include "record/stacks.hpp"

#include <fmt/format.h>

#include "base/json.hpp"
#include "base/utf8.hpp"
#include "capture/format.hpp"

namespace framescope::record {

std::string excerptOf(std::string_view text, uint32_t line, uint32_t column) {
  constexpr size_t kMostCharacters = 200, kCharactersBefore = 60;
  for (; line > 0; --line) {
    const size_t end = text.find('\n');
    if (end == std::string_view::npos) return "";
    text.remove_prefix(end + 1);
  }
  text = text.substr(0, text.find_first_of("\r\n"));
  const size_t first = text.size() > kMostCharacters && column > kCharactersBefore ? column - kCharactersBefore : 0;
  std::string excerpt;
  for (size_t index = 0; !text.empty() && index < first + kMostCharacters; ++index) {
    const size_t length = decodeUtf8(text).length;
    if (index >= first) excerpt += text.substr(0, length);
    text.remove_prefix(length);
  }
  excerpt.erase(0, excerpt.find_first_not_of(" \t"));
  return fmt::format("{}{}{}", first > 0 ? "…" : "", excerpt, text.empty() ? "" : "…");
}

capture::Stack readStack(const Json& text) {
  capture::Stack stack;
  for (const Json& level : Json::parse(text.get_ref<const std::string&>(), nullptr, false)) {
    if (!level.is_array() || stack.size() == capture::kMostStackDepth) break;
    stack.push_back({level.at(0), level.at(1), level.at(2), level.at(3)});
  }
  return stack;
}

}  // namespace framescope::record
