#include "base/utf8.hpp"

#include <cstdint>

#include <boost/nowide/utf/convert.hpp>

namespace framescope {

namespace utf = boost::nowide::utf;

CodePoint decodeUtf8(std::string_view text) {
  const char* next = text.data();
  const utf::code_point code = utf::utf_traits<char>::decode(next, text.data() + text.size());
  if (!utf::is_valid_codepoint(code)) return {static_cast<uint8_t>(text[0]), 1, false};
  return {code, static_cast<size_t>(next - text.data())};
}

std::string utf8FromUtf16(std::u16string_view text) {
  return utf::convert_string<char>(text.data(), text.data() + text.size());
}

}  // namespace framescope
