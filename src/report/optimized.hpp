#pragma once

#include "results/results.hpp"

namespace framescope::report {

std::string optimizedText(const results::Optimized& optimized);

}  // namespace framescope::report
