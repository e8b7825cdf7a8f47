#pragma once

#include <string>
#include <vector>

#include "vulkan/dispatch.hpp"

namespace framescope::layer {

/// The counters that one replay takes.
struct CounterRound {
  /// Zero for a round of performance counters.
  VkQueryPipelineStatisticFlags statistics = 0;
  std::vector<uint32_t> indices;
  std::vector<VkPerformanceCounterStorageKHR> storage;
  /// For each counter, its line of the log after the round's number.
  std::vector<std::string> descriptions;
};

/// What a GPU can count, in rounds that each need one replay.
class CounterPlan {
 public:
  CounterPlan(const NextInstance& instance, VkPhysicalDevice physical, uint32_t queueFamily);

  /// Turns on what the rounds need. `info` then points into this plan, and its chain may be edited in place.
  void enable(VkDeviceCreateInfo& info, std::vector<const char*>& extensions);
  bool hasPerformanceCounters() const { return !rounds.empty() && rounds.back().statistics == 0; }

  std::vector<CounterRound> rounds;
  /// Lines for the log: the driver's name, and what it lacks.
  std::vector<std::string> remarks;

 private:
  void addStatistics();
  void addPerformanceCounters(const NextInstance& instance, VkPhysicalDevice physical, uint32_t queueFamily);

  VkPhysicalDeviceFeatures features_{};
  VkPhysicalDevicePerformanceQueryFeaturesKHR performance_{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PERFORMANCE_QUERY_FEATURES_KHR};
  VkPhysicalDeviceHostQueryResetFeatures hostReset_{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_HOST_QUERY_RESET_FEATURES};
};

}  // namespace framescope::layer
