#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace framescope {

using Bytes = std::vector<uint8_t>;
using ByteView = std::span<const uint8_t>;

inline ByteView asBytes(std::string_view text) { return {reinterpret_cast<const uint8_t*>(text.data()), text.size()}; }
inline std::string_view asText(ByteView bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

/// The bytes of an array of plain values, such as floats.
template <typename T>
ByteView bytesOf(const std::vector<T>& values) {
  return {reinterpret_cast<const uint8_t*>(values.data()), values.size() * sizeof(T)};
}

std::string toBase64(ByteView bytes);
/// Throws on text that is not base64.
Bytes fromBase64(std::string_view text);

/// 128 random bits as hexadecimal, for an address that no one else can guess.
std::string randomToken();

/// XXH3-128. Wide enough to stand for the bytes' identity; not cryptographic.
struct Hash {
  uint64_t high = 0;
  uint64_t low = 0;

  friend auto operator<=>(const Hash&, const Hash&) = default;
  std::string hex() const;
};

Hash hashOf(ByteView bytes);

}  // namespace framescope

template <>
struct std::hash<framescope::Hash> {
  size_t operator()(const framescope::Hash& value) const noexcept { return value.low; }
};
