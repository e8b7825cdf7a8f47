#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "results/results.hpp"

namespace framescope::report {

/// Where an event is drawn on a timeline.
struct Span {
  size_t event = 0;  ///< Its index among the events.
  int64_t startNs = 0;
  int64_t endNs = 0;
  size_t lane = 0;  ///< Top-level events that overlap get different lanes.
  size_t depth = 0;
  bool shortened = false;  ///< Drawn shorter than it was measured, to fit its parent.
};

/// Places the measured ones of a timing's events, parents before their children. Within a lane, spans nest and never
/// cross. Children are timed in another replay than their pass, so they are moved into it, and shortened in proportion
/// if together they are longer. Frames follow one another.
std::vector<Span> layOutTimeline(std::span<const results::TimedEvent> events);

}  // namespace framescope::report
