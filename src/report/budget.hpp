#pragma once

#include "advise/verdicts.hpp"
#include "results/results.hpp"

namespace framescope::report {

results::Checked checkedResult(const std::vector<advise::Verdict>& verdicts);
std::string verdictsText(const std::vector<advise::Verdict>& verdicts);
/// For a pull request. What comes from the page or the budget stands in code spans.
std::string verdictsMarkdown(const std::vector<advise::Verdict>& verdicts, const results::Checked& checked);

/// Such as "Over budget on 2 of 9 limits."
std::string verdictsSummary(const std::vector<advise::Verdict>& verdicts);
std::string amountText(double amount, advise::Limit::Unit unit);

}  // namespace framescope::report
