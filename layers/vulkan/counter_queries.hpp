#pragma once

#include <span>

#include "vulkan/counter_plan.hpp"

namespace framescope::layer {

/// Puts a query around each whole command buffer that is begun between two markers, which suits a counter of any scope,
/// and logs what it counted. Nothing here throws.
class CounterQueries {
 public:
  CounterQueries(const NextDevice& device, const CounterPlan& plan);
  CounterQueries(const CounterQueries&) = delete;
  CounterQueries& operator=(const CounterQueries&) = delete;
  ~CounterQueries();

  void afterBegin(VkCommandBuffer buffer);
  void beforeEnd(VkCommandBuffer buffer);
  /// For one that holds nothing but a marker.
  void disregard(VkCommandBuffer buffer);
  /// Waits for the queue, if any of them has a query.
  void afterSubmit(VkQueue queue, std::span<const VkCommandBuffer> buffers, uint32_t markers);

 private:
  struct Query {
    VkQueryPool pool = VK_NULL_HANDLE;
    uint64_t round = 0;
    uint64_t pass = 0;
    bool wanted = true;
  };

  void start();
  void tellCounts(const Query& query);
  void drop(VkCommandBuffer buffer);

  NextDevice next_;
  std::vector<CounterRound> rounds_;
  std::vector<std::string> remarks_;
  bool needsLock_;
  bool holdsLock_ = false;
  std::mutex mutex_;
  uint64_t markers_ = 0;
  std::unordered_map<VkCommandBuffer, Query> queries_;
};

}  // namespace framescope::layer
