#pragma once

#include "results/results.hpp"

namespace framescope::report {

std::string doctorText(const results::Doctor& doctor);

}  // namespace framescope::report
