// Not keeping what nothing reads, and not loading what is drawn over.
#include "optimize/frame_changes/proposer.hpp"

namespace framescope::optimize {

void loadsAndStores(Proposer& proposer) {
  for (const DrawGroup& group : proposer.byPass) {
    const std::string name = proposer.model.nameOf(*group.pass);
    Candidate& store = proposer.propose(group, {frame::tuning::kStoreDiscard, group.passes}, 0.05, name,
                                        "do not store the depth or samples that nothing reads");
    store.how =
        proposer.inApi("Use `depthStoreOp: 'discard'`, and `storeOp: 'discard'` where there is a resolve target.",
                       "Call `gl.invalidateFramebuffer` for its depth after the pass.");
    store.alwaysSame = true;
    if (!proposer.isWebGpu()) continue;
    store.options[0].scriptEdits = {{ScriptEdit::Kind::DepthDiscard, proposer.model.placeOf(*group.pass)}};
    proposer.propose(group, {frame::tuning::kLoadClear, group.passes}, 0.05, name, "clear what it now loads").how =
        "Use `loadOp: 'clear'`.";
  }
}

}  // namespace framescope::optimize
