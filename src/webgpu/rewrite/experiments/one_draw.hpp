#pragma once

#include <set>

#include "webgpu/rewrite/experiments/experiment.hpp"

namespace framescope::webgpu {

/// The frame with an experiment's change made in only these draws. `everywhere` is the experiment's own variant. A
/// change to render targets is made to those of the draws, and so to all that share them.
CallStream onlyInDraws(Subject& subject, const Experiment& experiment, const Variant& everywhere,
                       const std::set<EventId>& draws);

}  // namespace framescope::webgpu
