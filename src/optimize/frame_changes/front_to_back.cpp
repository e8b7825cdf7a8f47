// Opaque draws in the other order, which is quicker where they went from back to front.
#include "optimize/frame_changes/proposer.hpp"

namespace framescope::optimize {

void nearestDrawsFirst(Proposer& proposer) {
  for (const DrawGroup& group : proposer.byPass) {
    if (group.draws.size() < 2) continue;
    proposer
        .propose(group, {frame::tuning::kFrontToBack, group.passes}, 0.4, proposer.model.nameOf(*group.pass),
                 "make the opaque draws in the reverse order")
        .how = "Sort them so that the nearest comes first. The depth test then spares what they hide." +
               proposer.inThree("leave renderer.sortObjects on");
  }
}

}  // namespace framescope::optimize
