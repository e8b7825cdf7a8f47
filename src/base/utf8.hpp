#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace framescope {

struct CodePoint {
  /// The first byte itself where the text is not valid.
  char32_t value = 0;
  size_t length = 1;
  bool valid = true;
};

/// The first code point of text that is not empty.
CodePoint decodeUtf8(std::string_view text);
/// Half a surrogate pair becomes U+FFFD.
std::string utf8FromUtf16(std::u16string_view text);

}  // namespace framescope
