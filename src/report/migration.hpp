#pragma once

#include "results/results.hpp"

namespace framescope::report {

std::string migrationText(const results::Migration& migration);

}  // namespace framescope::report
