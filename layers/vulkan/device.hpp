#pragma once

#include <optional>
#include <unordered_map>

#include "vulkan/counter_queries.hpp"
#include "vulkan/frames.hpp"
#include "vulkan/pipeline_recorder.hpp"

namespace framescope::layer {

struct Device {
  NextDevice next;
  /// Only the devices that go through the tool have one of these.
  std::optional<Frames> frames;
  std::optional<PipelineRecorder> recorder;
  std::optional<CounterQueries> counters;

  std::mutex mutex;
  /// How many frame markers each command buffer holds.
  std::unordered_map<VkCommandBuffer, uint32_t> markers;
};

Registry<Device>& devices();

/// The layer's own function of that name for such a device, or else `next`.
PFN_vkVoidFunction hookedForTool(const char* name, PFN_vkVoidFunction next);

}  // namespace framescope::layer
