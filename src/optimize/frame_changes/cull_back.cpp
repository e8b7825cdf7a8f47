// Not drawing the triangles that face away.
#include "optimize/frame_changes/proposer.hpp"

namespace framescope::optimize {

void culledBackFaces(Proposer& proposer) {
  for (const DrawGroup& group : proposer.byPipeline) {
    Candidate& candidate = proposer.propose(group, {frame::tuning::kCullBack, group.draws}, 0.35,
                                            proposer.model.nameOf(*group.draw), "cull back faces");
    candidate.how = proposer.inApi("Give its pipeline `primitive: { cullMode: 'back' }`.",
                                   "Call `gl.enable(gl.CULL_FACE)` for its draws.") +
                    proposer.inThree("set the material's side to FrontSide");
    if (proposer.isWebGpu())
      candidate.options[0].scriptEdits = {
          {ScriptEdit::Kind::CullBack, proposer.model.placeOf(proposer.model.pipeline(*group.draw))}};
  }
}

}  // namespace framescope::optimize
