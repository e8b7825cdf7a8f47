#pragma once

#include "webgl/replay/frame_loops.hpp"
#include "webgl/rewrite/experiments/experiment.hpp"

namespace framescope::webgl {

/// `loops` is null if the frame's loops could not be given guards.
std::unique_ptr<WholeFrame> wholeFrameOf(Session& session, const Model& model, Variant variant, FrameLoops* loops);

}  // namespace framescope::webgl
