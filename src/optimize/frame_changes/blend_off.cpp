// No blending for draws that are opaque.
#include "optimize/frame_changes/proposer.hpp"

namespace framescope::optimize {

void unblendedDraws(Proposer& proposer) {
  for (const DrawGroup& group : proposer.byPipeline) {
    Candidate& candidate = proposer.propose(group, {"blend-off", group.draws}, 0.25, proposer.model.nameOf(*group.draw),
                                            "draw without blending");
    candidate.how =
        proposer.inApi("Take `blend` out of its pipeline's targets.", "Call `gl.disable(gl.BLEND)` for its draws.") +
        proposer.inThree("set the material's transparent to false");
    if (proposer.isWebGpu())
      candidate.options[0].scriptEdits = {
          {ScriptEdit::Kind::BlendOff, proposer.model.placeOf(proposer.model.pipeline(*group.draw))}};
  }
}

}  // namespace framescope::optimize
