#include "advise/page_finding.hpp"

#include <algorithm>

namespace framescope::advise {

Finding pageFinding(std::string_view kind, Evidence evidence, const timeline::Page& page, const timeline::Loads& saved,
                    double costMs, const timeline::Place* source) {
  const double ms = page.givesBack(saved);
  Finding finding{.kind = kind,
                  .evidence = {std::move(evidence)},
                  .basis = Basis::Measured,
                  .atMost = ms > 0,
                  .ofPage = true,
                  .givesBackMs = ms,
                  .costMs = costMs};
  if (ms > 0) finding.savedMs = {ms, 0, ms};
  if (source) finding.source = *source;
  finding.minor = ms < 0.05 * page.usual.ms && costMs < 0.4 * std::max(page.refreshMs, page.usual.ms);
  return finding;
}

const timeline::Place* drawingFunction(const timeline::Page& page) {
  const auto& groups = page.recording.census.groups;
  const auto largest = std::ranges::max_element(
      groups, {}, [](const timeline::DrawGroup& group) { return group.site < 0 ? 0 : group.draws; });
  const timeline::Site* site = largest == groups.end() ? nullptr : page.recording.findSite(largest->site);
  if (!site) return nullptr;
  const capture::Stack& stack = site->stack;
  const auto users = std::ranges::find_if(stack, timeline::isUsers);
  // An engine that is bundled with the page shows only in how deep its draws are.
  constexpr size_t kDeepStack = 6;
  if (users == stack.begin() || users == stack.end())
    return stack.size() >= kDeepStack ? &stack[stack.size() / 2] : nullptr;
  return &*std::prev(users);
}

}  // namespace framescope::advise
