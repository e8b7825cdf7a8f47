// A target with half the bits in each channel.
#include "optimize/frame_changes/proposer.hpp"

namespace framescope::optimize {

void narrowerTargets(Proposer& proposer) {
  for (const DrawGroup& group : proposer.byTarget) {
    if (group.isShown) continue;
    proposer.propose(group, {"target-narrow", group.draws}, 0.2, group.target, "use a format with half the bits").how =
        "Make it with 16-bit floats in place of 32, or with 8 bits in place of 16." +
        proposer.inThree("give the render target the type HalfFloatType or UnsignedByteType");
  }
}

}  // namespace framescope::optimize
