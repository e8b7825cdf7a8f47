#include "base/bytes.hpp"

#include <random>

#include <boost/beast/core/detail/base64.hpp>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/error.hpp"

namespace framescope {

namespace base64 = boost::beast::detail::base64;

std::string toBase64(ByteView bytes) {
  std::string text(base64::encoded_size(bytes.size()), '\0');
  base64::encode(text.data(), bytes.data(), bytes.size());
  return text;
}

Bytes fromBase64(std::string_view text) {
  // A data address may leave its padding out.
  const std::string_view digits = text.substr(0, text.find_last_not_of('=') + 1);
  Bytes bytes(digits.size() * 3 / 4);
  if (base64::decode(bytes.data(), digits.data(), digits.size()).second != digits.size())
    throw inputError("some data is not base64");
  return bytes;
}

std::string randomToken() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

std::string Hash::hex() const { return fmt::format("{:016x}{:016x}", high, low); }

Hash hashOf(ByteView bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return {hash.high64, hash.low64};
}

}  // namespace framescope
