#pragma once

#include "results/results.hpp"

namespace framescope::report {

std::string infoText(const results::Info& info);
std::string capturedText(const results::Captured& captured);

}  // namespace framescope::report
