#pragma once

#include <map>
#include <set>
#include <string_view>
#include <vector>

#include "frame/names.hpp"

namespace framescope::frame {

/// The fewest invocations that a desktop or phone GPU usually runs in step.
inline constexpr uint64_t kLeastLanes = 32;

/// What a page's calls show of waste and mistakes. An API gathers it, and the rules of advise/ judge it.
struct Habits {
  /// Made during the captured frames.
  std::vector<ObjectId> pipelinesMade;
  std::vector<ObjectId> resourcesMade;
  size_t bindGroupsMade = 0;
  /// The API's way to make a pipeline without waiting for it.
  std::string_view makingAhead;

  /// How many calls of each method set what was already in force.
  std::map<std::string_view, size_t> redundantCalls;

  /// The uploads that changed nothing, and their bytes by resource.
  size_t unchangedUploads = 0;
  std::map<ObjectId, uint64_t> unchangedBytes;

  /// A target that a pass keeps and nothing reads, with the code that would drop it.
  struct UnreadTarget {
    EventId pass = 0;
    ObjectId texture{};
    std::string_view discarding;
  };
  std::vector<UnreadTarget> unreadTargets;

  /// A resource that is copied from or bound to a shader, and lacks the flag for that.
  struct MissingUsage {
    EventId event = 0;
    ObjectId resource{};
    bool copied = false;
    std::string_view flag;
  };
  std::vector<MissingUsage> missingUsages;

  /// The dispatches whose workgroups have at most half of kLeastLanes.
  struct Workgroups {
    uint64_t size = 0;
    uint64_t count = 0;
  };
  std::map<EventId, Workgroups> smallWorkgroups;

  /// Of the first frame: passes whose inputs stay as they are, while others' change.
  std::set<EventId> passesWithFixedInputs;
};

}  // namespace framescope::frame
