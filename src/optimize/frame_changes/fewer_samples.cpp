// One sample in place of several.
#include "optimize/frame_changes/proposer.hpp"

namespace framescope::optimize {

void fewerSamples(Proposer& proposer) {
  for (const DrawGroup& group : proposer.byTarget) {
    proposer.propose(group, {"msaa-off", group.draws}, 0.5, group.target, "draw with one sample, not several").how =
        proposer.inApi("Draw straight to the resolve target, and take `multisample` out of the pass's pipelines.",
                       "Ask for the context with `antialias: false`, or use `renderbufferStorage` for a framebuffer.") +
        proposer.inThree("make the renderer with antialias: false, or set the render target's samples to 0");
  }
}

}  // namespace framescope::optimize
