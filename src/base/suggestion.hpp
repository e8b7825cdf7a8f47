#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace framescope {

/// " Did you mean 'x'?" for the known word nearest to a misspelt one; empty if none is near.
std::string suggestion(std::string_view word, const std::vector<std::string>& known);

}  // namespace framescope
