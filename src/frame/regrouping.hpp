#pragma once

#include <map>
#include <vector>

#include "frame/match_events.hpp"

// Instancing and batching turn many events into few. No one of those is the same event as any one of these.
namespace framescope::frame {

/// Events of one kind and name, or of one material and geometry, in one pass or outside any, that have no partner.
struct Unpaired {
  std::vector<EventId> a;
  std::vector<EventId> b;
};

std::vector<Unpaired> unpairedByName(const Model& a, const Model& b, const std::vector<EventMatch>& matches);

/// The vertices or workgroups of each draw, dispatch and pass for which they are known.
using WorkSizes = std::map<EventId, uint64_t>;

/// Parts each pair in which one event has taken over the work of namesakes that are gone, or has handed work to new
/// ones. The ratio of their times would mean nothing.
std::vector<EventMatch> withoutMergedPairs(const Model& a, const Model& b, const std::vector<EventMatch>& matches,
                                           const WorkSizes& sizesA, const WorkSizes& sizesB);

}  // namespace framescope::frame
