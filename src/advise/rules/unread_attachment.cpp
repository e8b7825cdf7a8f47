#include "advise/finding.hpp"
#include "base/units.hpp"

namespace framescope::advise {
namespace {

struct UnreadAttachment : frame::Habits::UnreadTarget {
  Words words(const Facts& facts) const {
    const frame::Model& model = facts.model;
    return {
        fmt::format("{} stores {} ({}), which is never read", model.nameOf(model.event(pass)),
                    model.nameOfResource(texture), sizeText(model.texture(texture).bytes())),
        {fmt::format("Unless a frame outside the capture reads it, use {}. Tiled GPUs then never write it to memory.",
                     discarding)}};
  }
};

}  // namespace

void unreadAttachment(const Facts& facts, Findings& findings) {
  for (const frame::Habits::UnreadTarget& target : facts.habits.unreadTargets)
    findings.push_back({"unread-attachment", {UnreadAttachment{target}}, target.pass});
}

}  // namespace framescope::advise
