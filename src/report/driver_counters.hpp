#pragma once

#include "results/results.hpp"

namespace framescope::report {

std::string driverCountersText(const results::DriverCounters& counters);

}  // namespace framescope::report
