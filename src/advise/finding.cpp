#include "advise/finding.hpp"

#include <algorithm>

namespace framescope::advise {

#define FRAMESCOPE_RULE(rule) void rule(const Facts& facts, Findings& findings);
#include "advise/rules.inc"
#undef FRAMESCOPE_RULE

Findings findingsOf(const Facts& facts) {
  Findings findings;
  for (const auto rule : {
#define FRAMESCOPE_RULE(rule) rule,
#include "advise/rules.inc"
#undef FRAMESCOPE_RULE
       }) {
    rule(facts, findings);
    std::ranges::stable_sort(findings, std::greater(), [](const Finding& finding) {
      return std::pair(finding.isError, finding.savedMs ? finding.savedMs->value : 0);
    });
  }
  return findings;
}

}  // namespace framescope::advise
