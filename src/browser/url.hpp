#pragma once

#include <string>
#include <string_view>

namespace framescope::browser {

/// Leaves a malformed escape as it is.
std::string percentDecode(std::string_view text);
/// Escapes all but slashes and the characters that never need it.
std::string percentEncodePath(std::string_view path);

}  // namespace framescope::browser
