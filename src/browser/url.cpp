#include "browser/url.hpp"

#include <cctype>
#include <charconv>
#include <cstdint>

#include <fmt/core.h>

namespace framescope::browser {

std::string percentDecode(std::string_view text) {
  std::string result;
  for (size_t i = 0; i < text.size(); ++i) {
    uint8_t byte = 0;
    const char* digits = text.data() + i + 1;
    const bool escape =
        text[i] == '%' && i + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    result += escape ? static_cast<char>(byte) : text[i];
    if (escape) i += 2;
  }
  return result;
}

std::string percentEncodePath(std::string_view path) {
  std::string result;
  for (const char letter : path) {
    const auto byte = static_cast<uint8_t>(letter);
    const bool plain = std::isalnum(byte) || std::string_view("/-._~").find(letter) != std::string_view::npos;
    result += plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
  }
  return result;
}

}  // namespace framescope::browser
