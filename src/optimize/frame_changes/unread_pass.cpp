// Passes whose results nothing reads.
#include "base/units.hpp"
#include "optimize/frame_changes/proposer.hpp"

namespace framescope::optimize {

void unreadPasses(Proposer& proposer) {
  const Profile& profile = proposer.profile;
  // One may be read only by another, so they go together.
  DrawGroup group;
  std::vector<std::string> names;
  for (const EventId id : profile.unread) {
    const frame::Event& pass = profile.model.event(id);
    if (!profile.model.isRenderPass(pass)) continue;
    if (!group.draw) group.draw = &pass;
    group.passes.insert(id);
    group.share += profile.shareOf(pass);
    names.push_back("'" + profile.model.nameOf(pass) + "'");
  }
  if (!group.draw) return;
  Candidate& candidate = proposer.propose(group, {frame::tuning::kUnreadPass, group.passes}, 1, listOfNames(names),
                                          "draw nothing, since nothing reads the result");
  candidate.how = "Leave the pass out, or draw it only when its result is wanted.";
  candidate.alwaysSame = true;
}

}  // namespace framescope::optimize
