// An intermediate target of half the width and height.
#include "optimize/frame_changes/proposer.hpp"

namespace framescope::optimize {

void smallerTargets(Proposer& proposer) {
  for (const DrawGroup& group : proposer.byTarget) {
    if (group.isShown) continue;
    proposer.propose(group, {"resolution-half", group.draws}, 0.7, group.target, "use half the width and height").how =
        "Halve its size, with that of what is attached beside it, the viewport, and any size that its shaders are "
        "given." +
        proposer.inThree("give the render target or the pass half the size; for a shadow, halve shadow.mapSize");
  }
}

}  // namespace framescope::optimize
