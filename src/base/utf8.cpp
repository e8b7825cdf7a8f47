#include "base/utf8.hpp"

#include <array>
#include <bit>
#include <cstdint>

namespace framescope {

CodePoint decodeUtf8(std::string_view text) {
  const auto first = static_cast<uint8_t>(text[0]);
  if (first < 0x80) return {first};
  const CodePoint invalid{first, 1, false};
  const size_t length = std::countl_one(first);
  if (length < 2 || length > 4 || length > text.size()) return invalid;
  char32_t code = first & (0x7f >> length);
  for (size_t i = 1; i < length; ++i) {
    if ((text[i] & 0xc0) != 0x80) return invalid;
    code = code << 6 | (text[i] & 0x3f);
  }
  constexpr std::array<char32_t, 3> kSmallest = {0x80, 0x800, 0x10000};
  if (code < kSmallest[length - 2] || code > 0x10ffff || (code >= 0xd800 && code < 0xe000)) return invalid;
  return {code, length};
}

void appendUtf8(std::string& text, char32_t code) {
  const int extra = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  text += static_cast<char>(extra == 0 ? code : 0xff80 >> extra | code >> 6 * extra);
  for (int i = extra - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> 6 * i & 0x3f));
}

}  // namespace framescope
