#pragma once

#include <string>
#include <string_view>

namespace framescope::report {

/// Breaks text that starts at column `indent` at its spaces, so that it ends by column `width`.
std::string wrappedText(std::string_view text, size_t indent, size_t width);

}  // namespace framescope::report
