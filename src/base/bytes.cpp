#include "base/bytes.hpp"

#include <random>

#include <openssl/evp.h>
#include <xxhash.h>

#include "base/error.hpp"

namespace framescope {

namespace {

/// OpenSSL counts in int.
constexpr size_t kMostBase64Bytes = size_t{1} << 30;

int base64InputSize(size_t size) {
  if (size > kMostBase64Bytes) throw inputError("{} bytes are too many for base64; the limit is 1 GiB", size);
  return static_cast<int>(size);
}

}  // namespace

std::string toBase64(ByteView bytes) {
  const int size = base64InputSize(bytes.size());
  std::string text((bytes.size() + 2) / 3 * 4, '\0');
  EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()), bytes.data(), size);
  return text;
}

Bytes fromBase64(std::string_view text) {
  // A data address may leave its padding out, but OpenSSL reads whole groups of four.
  const std::string_view digits = text.substr(0, text.find_last_not_of('=') + 1);
  std::string groups(digits);
  groups.append((4 - digits.size() % 4) % 4, 'A');
  Bytes bytes(groups.size() / 4 * 3);
  const int size = EVP_DecodeBlock(bytes.data(), asBytes(groups).data(), base64InputSize(groups.size()));
  if (size != std::ssize(bytes)) throw inputError("some data is not base64");
  bytes.resize(digits.size() * 3 / 4);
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
