#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace framescope::browser {

/// Leaves a malformed escape as it is.
std::string percentDecode(std::string_view text);
/// Escapes all but slashes and the characters that never need it.
std::string percentEncodePath(std::string_view path);

/// The decoded values in "a=1&b=two+words". A name with no value is left out, and the last of a repeated one counts.
std::map<std::string, std::string> parseQuery(std::string_view query);

/// All from the slash after the host, without any query. Unlike parseUrl, these two take spaces and accents as they
/// are.
std::string pathOfUrl(std::string_view url);
/// The address that `name` stands for in the file at `base`.
std::string resolveUrl(std::string_view base, std::string_view name);

/// A part that the address lacks is empty.
struct Url {
  std::string scheme;
  /// With no brackets around an IPv6 address.
  std::string host;
  std::string port;
  /// All that follows the port: the path, with any query.
  std::string target;
};

/// Null for text that is not an address by RFC 3986.
std::optional<Url> parseUrl(std::string_view text);

/// The port of an address on this machine's loopback; null for any other.
std::optional<uint16_t> loopbackPort(std::string_view address);

}  // namespace framescope::browser
