#include "vulkan/counter_plan.hpp"

#include <algorithm>
#include <string_view>

#include "common/pipeline_file.hpp"
#include "common/protocol.hpp"

namespace framescope::layer {
namespace {

/// In the order of their bits, which is that of their results.
constexpr std::pair<VkQueryPipelineStatisticFlagBits, const char*> kStatistics[] = {
    {VK_QUERY_PIPELINE_STATISTIC_INPUT_ASSEMBLY_VERTICES_BIT, "INPUT_ASSEMBLY_VERTICES"},
    {VK_QUERY_PIPELINE_STATISTIC_INPUT_ASSEMBLY_PRIMITIVES_BIT, "INPUT_ASSEMBLY_PRIMITIVES"},
    {VK_QUERY_PIPELINE_STATISTIC_VERTEX_SHADER_INVOCATIONS_BIT, "VERTEX_SHADER_INVOCATIONS"},
    {VK_QUERY_PIPELINE_STATISTIC_CLIPPING_INVOCATIONS_BIT, "CLIPPING_INVOCATIONS"},
    {VK_QUERY_PIPELINE_STATISTIC_CLIPPING_PRIMITIVES_BIT, "CLIPPING_PRIMITIVES"},
    {VK_QUERY_PIPELINE_STATISTIC_FRAGMENT_SHADER_INVOCATIONS_BIT, "FRAGMENT_SHADER_INVOCATIONS"},
    {VK_QUERY_PIPELINE_STATISTIC_COMPUTE_SHADER_INVOCATIONS_BIT, "COMPUTE_SHADER_INVOCATIONS"}};

/// By VkPerformanceCounterUnitKHR.
constexpr const char* kUnits[] = {"generic", "percentage", "nanoseconds", "bytes", "bytes per second",
                                  "kelvin",  "watts",      "volts",       "amps",  "hertz",
                                  "cycles"};

std::string asField(std::string text) {
  std::replace_if(
      text.begin(), text.end(), [](char each) { return each == '\t' || each == '\n' || each == '\r'; }, ' ');
  return text;
}

std::string described(const VkPerformanceCounterKHR& counter, const VkPerformanceCounterDescriptionKHR& words) {
  const VkPerformanceCounterUnitKHR unit = counter.unit;
  // A fraction with no unit may be a rate, such as instructions for each cycle.
  const bool isCount =
      unit == VK_PERFORMANCE_COUNTER_UNIT_GENERIC_KHR && counter.storage < VK_PERFORMANCE_COUNTER_STORAGE_FLOAT32_KHR;
  const bool addsUp = isCount || unit == VK_PERFORMANCE_COUNTER_UNIT_NANOSECONDS_KHR ||
                      unit == VK_PERFORMANCE_COUNTER_UNIT_BYTES_KHR || unit == VK_PERFORMANCE_COUNTER_UNIT_CYCLES_KHR;
  return std::string(protocol::kPerformanceQuery) + '\t' + asField(words.name) + '\t' +
         (static_cast<size_t>(unit) < std::size(kUnits) ? kUnits[unit] : "unknown") + (addsUp ? "\t1\t" : "\t0\t") +
         asField(words.category) + '\t' + asField(words.description);
}

template <typename Info>
Info* editInChain(const void* next, VkStructureType type) {
  return const_cast<Info*>(pipeline_file::findInChain<Info>(next, type));
}

template <typename Info>
void addToChain(VkDeviceCreateInfo& info, Info& added) {
  added.pNext = const_cast<void*>(info.pNext);
  info.pNext = &added;
}

}  // namespace

CounterPlan::CounterPlan(const NextInstance& instance, VkPhysicalDevice physical, uint32_t queueFamily) {
  VkPhysicalDeviceProperties properties{};
  FRAMESCOPE_VK(instance, GetPhysicalDeviceProperties)(physical, &properties);
  remarks.push_back(std::string(protocol::kDriver) + asField(properties.deviceName));
  VkPhysicalDeviceFeatures offered{};
  FRAMESCOPE_VK(instance, GetPhysicalDeviceFeatures)(physical, &offered);
  if (offered.pipelineStatisticsQuery) {
    addStatistics();
  } else {
    remarks.push_back(std::string(protocol::kLacks).append(protocol::kStatistics));
  }
  if (offersExtension(instance, physical, VK_KHR_PERFORMANCE_QUERY_EXTENSION_NAME) &&
      offersExtension(instance, physical, VK_EXT_HOST_QUERY_RESET_EXTENSION_NAME))
    addPerformanceCounters(instance, physical, queueFamily);
  if (!hasPerformanceCounters()) remarks.push_back(std::string(protocol::kLacks).append(protocol::kPerformanceQuery));
}

void CounterPlan::addStatistics() {
  CounterRound& round = rounds.emplace_back();
  for (const auto& [bit, name] : kStatistics) {
    round.statistics |= bit;
    round.storage.push_back(VK_PERFORMANCE_COUNTER_STORAGE_UINT64_KHR);
    round.descriptions.push_back(std::string(protocol::kStatistics) + '\t' + name + "\tgeneric\t1\t\t");
  }
}

// A query of several passes wants one command buffer submitted once for each, and the browser's are good for only one
// submit. So the counters are dealt into rounds of one pass each.
void CounterPlan::addPerformanceCounters(const NextInstance& instance, VkPhysicalDevice physical,
                                         uint32_t queueFamily) {
  const auto list = FRAMESCOPE_VK(instance, EnumeratePhysicalDeviceQueueFamilyPerformanceQueryCountersKHR);
  const auto countPasses = FRAMESCOPE_VK(instance, GetPhysicalDeviceQueueFamilyPerformanceQueryPassesKHR);
  uint32_t count = 0;
  if (!list || !countPasses || list(physical, queueFamily, &count, nullptr, nullptr) != VK_SUCCESS) return;
  std::vector<VkPerformanceCounterKHR> counters(count, {VK_STRUCTURE_TYPE_PERFORMANCE_COUNTER_KHR});
  std::vector<VkPerformanceCounterDescriptionKHR> words(count, {VK_STRUCTURE_TYPE_PERFORMANCE_COUNTER_DESCRIPTION_KHR});
  if (list(physical, queueFamily, &count, counters.data(), words.data()) != VK_SUCCESS) return;
  for (uint32_t index = 0; index < count; ++index) {
    const auto hasRoom = [&](const CounterRound& round) {
      std::vector<uint32_t> indices = round.indices;
      indices.push_back(index);
      const VkQueryPoolPerformanceCreateInfoKHR info{VK_STRUCTURE_TYPE_QUERY_POOL_PERFORMANCE_CREATE_INFO_KHR, nullptr,
                                                     queueFamily, static_cast<uint32_t>(indices.size()),
                                                     indices.data()};
      uint32_t passes = 0;
      countPasses(physical, &info, &passes);
      return round.statistics == 0 && passes == 1;
    };
    if (!hasRoom({})) {
      remarks.push_back(std::string(protocol::kLeftOut) + asField(words[index].name));
      continue;
    }
    const auto found = std::find_if(rounds.begin(), rounds.end(), hasRoom);
    CounterRound& round = found == rounds.end() ? rounds.emplace_back() : *found;
    round.indices.push_back(index);
    round.storage.push_back(counters[index].storage);
    round.descriptions.push_back(described(counters[index], words[index]));
  }
}

void CounterPlan::enable(VkDeviceCreateInfo& info, std::vector<const char*>& extensions) {
  if (!rounds.empty() && rounds[0].statistics != 0) {
    auto* chained = editInChain<VkPhysicalDeviceFeatures2>(info.pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2);
    if (info.pEnabledFeatures) features_ = *info.pEnabledFeatures;
    if (!chained) info.pEnabledFeatures = &features_;
    (chained ? chained->features : features_).pipelineStatisticsQuery = VK_TRUE;
  }
  if (!hasPerformanceCounters()) return;
  requireExtension(extensions, VK_KHR_PERFORMANCE_QUERY_EXTENSION_NAME);
  requireExtension(extensions, VK_EXT_HOST_QUERY_RESET_EXTENSION_NAME);
  performance_.performanceCounterQueryPools = VK_TRUE;
  addToChain(info, performance_);
  if (auto* core = editInChain<VkPhysicalDeviceVulkan12Features>(
          info.pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES)) {
    core->hostQueryReset = VK_TRUE;
  } else if (auto* own = editInChain<VkPhysicalDeviceHostQueryResetFeatures>(info.pNext, hostReset_.sType)) {
    own->hostQueryReset = VK_TRUE;
  } else {
    hostReset_.hostQueryReset = VK_TRUE;
    addToChain(info, hostReset_);
  }
}

}  // namespace framescope::layer
