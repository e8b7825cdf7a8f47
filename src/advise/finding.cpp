#include "advise/finding.hpp"

#include <algorithm>

#include "advise/ranking.hpp"

namespace framescope::advise {

#define FRAMESCOPE_RULE(rule) void rule(const Facts& facts, Findings& findings);
#define FRAMESCOPE_PAGE_RULE(rule) void rule(const timeline::Page& page, Findings& findings);
#include "advise/rules.inc"
#undef FRAMESCOPE_RULE
#undef FRAMESCOPE_PAGE_RULE

namespace {

Findings applyRules(const timeline::Page* page, const Facts* facts) {
  Findings ofPage, ofFrame;
  const auto applyToPage = [&](auto rule) {
    if (page) rule(*page, ofPage);
  };
  const auto applyToFrame = [&](auto rule) {
    if (facts) rule(*facts, ofFrame);
    rankByGpuTime(ofFrame);
  };
#define FRAMESCOPE_RULE(rule) applyToFrame(rule);
#define FRAMESCOPE_PAGE_RULE(rule) applyToPage(rule);
#include "advise/rules.inc"
#undef FRAMESCOPE_RULE
#undef FRAMESCOPE_PAGE_RULE
  for (Finding& finding : ofFrame) {
    const frame::Model& model = facts->model;
    const timeline::Place* place =
        finding.event ? model.placeOf(model.event(finding.event)) : model.placeOf(finding.object);
    if (place && !finding.source) finding.source = *place;
  }
  leadWithCauses(ofFrame);
  std::ranges::move(ofFrame, std::back_inserter(ofPage));
  if (page) rankForPage(ofPage, *page, facts);
  return ofPage;
}

}  // namespace

Findings findingsOf(const Facts& facts) { return applyRules(facts.page, &facts); }
Findings findingsOf(const timeline::Page& page) { return applyRules(&page, nullptr); }

}  // namespace framescope::advise
