#include "advise/finding.hpp"
#include "base/units.hpp"

namespace framescope::advise {
namespace {

struct RedundantState {
  size_t calls = 0;

  Words words(const Facts& facts) const {
    std::string list;
    for (const auto& [method, count] : facts.habits.redundantCalls)
      list += fmt::format("{}{} {}", list.empty() ? "" : ", ", countText(count), method);
    return {fmt::format("{} set redundant state, which was already in force: {}", counted(calls, "call"), list),
            {"They cost script time and validation, not GPU time. Remember what is set, and skip the call."}};
  }
};

}  // namespace

void redundantState(const Facts& facts, Findings& findings) {
  // Fewer are not worth a developer's attention.
  constexpr size_t kFewCalls = 3;
  RedundantState redundant;
  for (const auto& [method, count] : facts.habits.redundantCalls) redundant.calls += count;
  if (redundant.calls >= kFewCalls) findings.push_back({"redundant-state", {redundant}});
}

}  // namespace framescope::advise
