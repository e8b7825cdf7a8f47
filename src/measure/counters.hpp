#pragma once

#include "measure/timing.hpp"

namespace framescope::measure {

/// Counts the costliest draws, and the rest until the deadline. What could not be counted is explained in `notes`.
std::map<EventId, frame::DrawCounters> countAllDraws(frame::Backend& backend, const frame::Model& model,
                                                     const Timing& timing, const Deadline& deadline,
                                                     std::vector<std::string>& notes);

}  // namespace framescope::measure
