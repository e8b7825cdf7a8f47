#pragma once

#include "frame/model.hpp"

namespace framescope::frame {

/// The same event in two captures. One that only one of them has is 0 in the other.
struct EventMatch {
  EventId a = 0;
  EventId b = 0;

  friend bool operator==(const EventMatch&, const EventMatch&) = default;
};

/// Pairs passes and copies, and the draws and dispatches within paired passes, by what they have in common: names,
/// shaders, geometry and data. In B's order, with what only A has at the end of its pass or of the list.
std::vector<EventMatch> matchEvents(const Model& a, const Model& b);

}  // namespace framescope::frame
