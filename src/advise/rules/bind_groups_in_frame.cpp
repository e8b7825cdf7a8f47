#include "advise/finding.hpp"
#include "base/units.hpp"

namespace framescope::advise {
namespace {

struct BindGroupsInFrame {
  size_t count;

  Words words(const Facts&) const {
    return {counted(count, "bind group") + " made during the frame",
            {"If every frame does this, keep them, or use dynamic offsets."}};
  }
};

}  // namespace

void bindGroupsInFrame(const Facts& facts, Findings& findings) {
  // Fewer are not worth a developer's attention.
  constexpr size_t kFewBindGroups = 16;
  const size_t made = facts.habits.bindGroupsMade;
  if (made >= kFewBindGroups) findings.push_back({"bind-groups-in-frame", {BindGroupsInFrame{made}}});
}

}  // namespace framescope::advise
