#include "native/isa/instruction.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <sstream>

namespace framescope::native {

std::string_view nameOf(Unit unit) {
  constexpr std::array kNames = {"vector",  "transcendental", "scalar", "texture", "memory", "shared",
                                 "scratch", "export",         "branch", "wait",    "other"};
  return kNames.at(static_cast<size_t>(unit));
}

std::vector<std::string> squeezedLines(std::string_view text) {
  std::vector<std::string> lines;
  std::istringstream stream{std::string(text)};
  for (std::string line; std::getline(stream, line);) {
    std::string& squeezed = lines.emplace_back();
    std::istringstream words(line);
    for (std::string word; words >> word;) squeezed += (squeezed.empty() ? "" : " ") + word;
  }
  return lines;
}

std::vector<uint32_t> hexadecimalsIn(std::string_view text) {
  std::vector<uint32_t> values;
  for (size_t at = text.find("0x"); at != std::string_view::npos; at = text.find("0x", at + 2)) {
    // Intel writes the type, such as F, straight after lower-case digits.
    const size_t end = std::min(text.find_first_not_of("0123456789abcdef", at + 2), text.size());
    uint32_t value = 0;
    if (std::from_chars(text.data() + at + 2, text.data() + end, value, 16).ec == std::errc()) values.push_back(value);
  }
  return values;
}

bool startsWithAny(std::string_view text, std::initializer_list<std::string_view> prefixes) {
  return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return text.starts_with(prefix); });
}

}  // namespace framescope::native
