#pragma once

#include <string>

#include "measure/comparison.hpp"

namespace framescope::report {

/// Such as "+12.0% (+9.1% to +14.8%)".
std::string changeText(const stats::Ratio& ratio);

/// The table of what differs: the passes whose time changed most come first, each above its own draws.
std::string changedEventsText(const frame::Model& a, const frame::Model& b, const measure::Comparison& comparison);

}  // namespace framescope::report
