#pragma once

#include "measure/deadline.hpp"
#include "measure/timing.hpp"
#include "webgpu/rewrite/count_draws.hpp"

namespace framescope::measure {

/// Counts the costliest draws, and the rest until the deadline. What could not be counted is explained in `notes`.
std::map<EventId, webgpu::DrawCounters> countAllDraws(Session& session, const webgpu::Model& model,
                                                      const Timing& timing, const Deadline& deadline,
                                                      std::vector<std::string>& notes);

}  // namespace framescope::measure
