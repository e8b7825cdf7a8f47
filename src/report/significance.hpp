#pragma once

#include <string>

#include "stats/paired.hpp"

namespace framescope::report {

/// For a lone ratio that is not significant, the sentences that say why. Empty for one that is.
std::string whyNotSignificant(const stats::Ratio& ratio);

}  // namespace framescope::report
