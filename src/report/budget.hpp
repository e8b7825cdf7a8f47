#pragma once

#include "advise/budget.hpp"
#include "results/results.hpp"

namespace framescope::report {

results::Checked checkedResult(const std::vector<advise::Verdict>& verdicts);
std::string verdictsText(const std::vector<advise::Verdict>& verdicts);

}  // namespace framescope::report
