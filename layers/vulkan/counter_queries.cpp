#include "vulkan/counter_queries.hpp"

#include <locale>
#include <sstream>

#include "common/protocol.hpp"
#include "vulkan/settings.hpp"

namespace framescope::layer {
namespace {

double valueOf(const VkPerformanceCounterResultKHR& result, VkPerformanceCounterStorageKHR storage) {
  switch (storage) {
    case VK_PERFORMANCE_COUNTER_STORAGE_INT32_KHR:
      return result.int32;
    case VK_PERFORMANCE_COUNTER_STORAGE_INT64_KHR:
      return static_cast<double>(result.int64);
    case VK_PERFORMANCE_COUNTER_STORAGE_UINT32_KHR:
      return result.uint32;
    case VK_PERFORMANCE_COUNTER_STORAGE_UINT64_KHR:
      return static_cast<double>(result.uint64);
    case VK_PERFORMANCE_COUNTER_STORAGE_FLOAT32_KHR:
      return result.float32;
    default:
      return result.float64;
  }
}

}  // namespace

CounterQueries::CounterQueries(const NextDevice& device, const CounterPlan& plan)
    : next_(device), rounds_(plan.rounds), remarks_(plan.remarks), needsLock_(plan.hasPerformanceCounters()) {}

CounterQueries::~CounterQueries() {
  while (!queries_.empty()) drop(queries_.begin()->first);
  if (holdsLock_) FRAMESCOPE_VK(next_, ReleaseProfilingLockKHR)(next_.handle);
}

void CounterQueries::start() {
  constexpr uint64_t kLockWaitNs = 5'000'000'000;
  const VkAcquireProfilingLockInfoKHR lock{VK_STRUCTURE_TYPE_ACQUIRE_PROFILING_LOCK_INFO_KHR, nullptr, 0, kLockWaitNs};
  holdsLock_ = needsLock_ && FRAMESCOPE_VK(next_, AcquireProfilingLockKHR)(next_.handle, &lock) == VK_SUCCESS;
  if (needsLock_ && !holdsLock_) {
    remarks_.push_back(std::string(protocol::kLacks).append(protocol::kPermission));
    std::erase_if(rounds_, [](const CounterRound& round) { return round.statistics == 0; });
  }
  for (const std::string& remark : remarks_) tell(remark);
  for (size_t round = 0; round < rounds_.size(); ++round) {
    for (const std::string& counter : rounds_[round].descriptions)
      tell(std::string(protocol::kCounter) + std::to_string(round) + '\t' + counter);
  }
}

void CounterQueries::drop(VkCommandBuffer buffer) {
  if (const auto node = queries_.extract(buffer))
    FRAMESCOPE_VK(next_, DestroyQueryPool)(next_.handle, node.mapped().pool, nullptr);
}

void CounterQueries::afterBegin(VkCommandBuffer buffer) {
  const std::lock_guard lock(mutex_);
  drop(buffer);
  if (markers_ == 0 || markers_ % 2 == 1) return;
  const uint64_t pairs = markers_ / 2 - 1;
  Query query{.round = pairs / settings().countedPasses, .pass = pairs % settings().countedPasses};
  if (query.round >= rounds_.size()) return;
  const CounterRound& round = rounds_[query.round];
  const VkQueryPoolPerformanceCreateInfoKHR counters{VK_STRUCTURE_TYPE_QUERY_POOL_PERFORMANCE_CREATE_INFO_KHR, nullptr,
                                                     next_.queueFamily, static_cast<uint32_t>(round.indices.size()),
                                                     round.indices.data()};
  const VkQueryPoolCreateInfo info{
      VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
      round.statistics ? nullptr : &counters,
      0,
      round.statistics ? VK_QUERY_TYPE_PIPELINE_STATISTICS : VK_QUERY_TYPE_PERFORMANCE_QUERY_KHR,
      1,
      round.statistics};
  if (const VkResult result = FRAMESCOPE_VK(next_, CreateQueryPool)(next_.handle, &info, nullptr, &query.pool))
    return tellProblem("vkCreateQueryPool gave VkResult " + std::to_string(result));
  // A performance query may not be reset in the command buffer that begins it.
  if (round.statistics) {
    FRAMESCOPE_VK(next_, CmdResetQueryPool)(buffer, query.pool, 0, 1);
  } else {
    FRAMESCOPE_VK(next_, ResetQueryPoolEXT)(next_.handle, query.pool, 0, 1);
  }
  FRAMESCOPE_VK(next_, CmdBeginQuery)(buffer, query.pool, 0, 0);
  queries_[buffer] = query;
}

void CounterQueries::beforeEnd(VkCommandBuffer buffer) {
  const std::lock_guard lock(mutex_);
  if (const auto query = queries_.find(buffer); query != queries_.end())
    FRAMESCOPE_VK(next_, CmdEndQuery)(buffer, query->second.pool, 0);
}

void CounterQueries::disregard(VkCommandBuffer buffer) {
  const std::lock_guard lock(mutex_);
  if (const auto query = queries_.find(buffer); query != queries_.end()) query->second.wanted = false;
}

void CounterQueries::tellCounts(const Query& query) {
  const CounterRound& round = rounds_[query.round];
  std::vector<VkPerformanceCounterResultKHR> results(round.storage.size());
  const size_t bytes = results.size() * sizeof(results[0]);
  const VkQueryResultFlags flags = VK_QUERY_RESULT_WAIT_BIT | (round.statistics ? VK_QUERY_RESULT_64_BIT : 0);
  const auto read = FRAMESCOPE_VK(next_, GetQueryPoolResults);
  if (const VkResult result = read(next_.handle, query.pool, 0, 1, bytes, results.data(), bytes, flags))
    return tellProblem("vkGetQueryPoolResults gave VkResult " + std::to_string(result));
  std::ostringstream line;
  line.imbue(std::locale::classic());
  line.precision(17);
  line << protocol::kCounts << query.round << '\t' << query.pass;
  for (size_t index = 0; index < results.size(); ++index) line << '\t' << valueOf(results[index], round.storage[index]);
  tell(line.str());
}

void CounterQueries::afterSubmit(VkQueue queue, std::span<const VkCommandBuffer> buffers, uint32_t markers) {
  const std::lock_guard lock(mutex_);
  for (VkCommandBuffer buffer : buffers) {
    const auto query = queries_.find(buffer);
    if (query == queries_.end() || FRAMESCOPE_VK(next_, QueueWaitIdle)(queue) != VK_SUCCESS) continue;
    if (query->second.wanted) tellCounts(query->second);
    drop(buffer);
  }
  if (markers_ == 0 && markers > 0) start();
  markers_ += markers;
}

}  // namespace framescope::layer
