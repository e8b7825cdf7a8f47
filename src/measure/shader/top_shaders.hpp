#pragma once

#include "measure/timing.hpp"

namespace framescope::measure {

/// The costliest event of each of the `count` pipelines that take the most time, costliest first. Those that take only
/// a sliver of the frame are left out.
std::vector<const frame::Event*> eventsOfTopShaders(const frame::Model& model, const Timing& timing, size_t count);

}  // namespace framescope::measure
