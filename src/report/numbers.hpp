#pragma once

#include <span>
#include <string>

#include "base/json_fwd.hpp"

namespace framescope::report {

/// Whole numbers as such, and others as briefly as reads back the same 32-bit float. JSON has no NaN or infinity, so
/// those are strings there.
std::string numbersText(std::span<const double> values);
Json numbersJson(std::span<const double> values);

}  // namespace framescope::report
