// A Vulkan layer that stands in for a driver with VK_KHR_performance_query. It counts the commands inside each query.
// Its first two counters cannot be taken in one pass, and its last needs two by itself.
#include <cstdlib>
#include <cstring>
#include <map>

#include "common/pipeline_file.hpp"
#include "vulkan/dispatch.hpp"

namespace framescope::layer {
namespace {

enum Counter : uint32_t { Draws, Vertices, Busy, Workgroups, Wide, CounterCount };

struct Pool {
  std::vector<uint32_t> counters;
  uint64_t counts[CounterCount] = {};
};

struct Driver {
  Registry<NextInstance> instances;
  Registry<NextDevice> devices;
  std::mutex mutex;
  std::map<VkQueryPool, Pool> pools;
  std::map<VkCommandBuffer, Pool*> open;
};

Driver& driver() {
  static auto* shared = new Driver;
  return *shared;
}

template <typename Info>
auto* takeNextLink(const void* next, VkStructureType type) {
  const auto* info = pipeline_file::findInChain<Info>(next, type);
  while (info->function != VK_LAYER_LINK_INFO) info = pipeline_file::findInChain<Info>(info->pNext, type);
  auto* link = info->u.pLayerInfo;
  const_cast<Info*>(info)->u.pLayerInfo = link->pNext;
  return link;
}

VkResult createInstance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator, VkInstance* made) {
  const auto* link =
      takeNextLink<VkLayerInstanceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO);
  NextInstance next{VK_NULL_HANDLE, link->pfnNextGetInstanceProcAddr};
  const VkResult result = FRAMESCOPE_VK(next, CreateInstance)(info, allocator, made);
  if (result == VK_SUCCESS)
    driver().instances.add(*made, std::make_unique<NextInstance>(NextInstance{*made, next.getProcAddr}));
  return result;
}

VkResult createDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo* info, const VkAllocationCallbacks* allocator,
                      VkDevice* made) {
  const auto* link = takeNextLink<VkLayerDeviceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
  const NextInstance below{driver().instances.of(physical).handle, link->pfnNextGetInstanceProcAddr};
  const VkResult result = FRAMESCOPE_VK(below, CreateDevice)(physical, info, allocator, made);
  if (result == VK_SUCCESS)
    driver().devices.add(
        *made, std::make_unique<NextDevice>(NextDevice{below, physical, *made, link->pfnNextGetDeviceProcAddr}));
  return result;
}

VkResult listExtensions(VkPhysicalDevice physical, const char* layer, uint32_t* count, VkExtensionProperties* list) {
  auto all =
      listOf(VkExtensionProperties{}, "listing",
             FRAMESCOPE_VK(driver().instances.of(physical), EnumerateDeviceExtensionProperties), physical, layer);
  all.push_back({VK_KHR_PERFORMANCE_QUERY_EXTENSION_NAME, 1});
  *count = list ? std::min<uint32_t>(*count, all.size()) : all.size();
  if (list) std::copy_n(all.begin(), *count, list);
  return VK_SUCCESS;
}

VkResult listCounters(VkPhysicalDevice, uint32_t, uint32_t* count, VkPerformanceCounterKHR* counters,
                      VkPerformanceCounterDescriptionKHR* words) {
  constexpr const char* kNames[] = {"Draw calls", "Vertices in", "Busy", "Workgroups", "Wide"};
  *count = CounterCount;
  for (uint32_t index = 0; counters && index < CounterCount; ++index) {
    counters[index].unit =
        index == Busy ? VK_PERFORMANCE_COUNTER_UNIT_PERCENTAGE_KHR : VK_PERFORMANCE_COUNTER_UNIT_GENERIC_KHR;
    counters[index].scope = VK_PERFORMANCE_COUNTER_SCOPE_COMMAND_BUFFER_KHR;
    counters[index].storage = index == Busy    ? VK_PERFORMANCE_COUNTER_STORAGE_FLOAT32_KHR
                              : index == Draws ? VK_PERFORMANCE_COUNTER_STORAGE_UINT32_KHR
                                               : VK_PERFORMANCE_COUNTER_STORAGE_UINT64_KHR;
    if (words) std::memcpy(words[index].name, kNames[index], std::strlen(kNames[index]) + 1);
  }
  return VK_SUCCESS;
}

void countPasses(VkPhysicalDevice, const VkQueryPoolPerformanceCreateInfoKHR* info, uint32_t* passes) {
  const auto has = [&](Counter counter) {
    return std::count(info->pCounterIndices, info->pCounterIndices + info->counterIndexCount, counter) > 0;
  };
  *passes = has(Wide) || (has(Draws) && has(Vertices)) ? 2 : 1;
}

VkResult acquireLock(VkDevice, const VkAcquireProfilingLockInfoKHR*) {
  return std::getenv("TEST_DRIVER_IS_LOCKED") ? VK_TIMEOUT : VK_SUCCESS;
}
void releaseLock(VkDevice) {}

Pool* findPool(VkQueryPool handle) {
  const std::lock_guard lock(driver().mutex);
  const auto found = driver().pools.find(handle);
  return found == driver().pools.end() ? nullptr : &found->second;
}

VkResult createPool(VkDevice device, const VkQueryPoolCreateInfo* asked, const VkAllocationCallbacks* allocator,
                    VkQueryPool* made) {
  const auto* wanted = pipeline_file::findInChain<VkQueryPoolPerformanceCreateInfoKHR>(
      asked->pNext, VK_STRUCTURE_TYPE_QUERY_POOL_PERFORMANCE_CREATE_INFO_KHR);
  const VkQueryPoolCreateInfo standIn{asked->sType, nullptr, 0, VK_QUERY_TYPE_TIMESTAMP, 1};
  const VkResult result =
      FRAMESCOPE_VK(driver().devices.of(device), CreateQueryPool)(device, wanted ? &standIn : asked, allocator, made);
  const std::lock_guard lock(driver().mutex);
  driver().pools.erase(*made);
  if (wanted) driver().pools[*made] = {{wanted->pCounterIndices, wanted->pCounterIndices + wanted->counterIndexCount}};
  return result;
}

void setOpen(VkCommandBuffer buffer, Pool* pool) {
  const std::lock_guard lock(driver().mutex);
  driver().open[buffer] = pool;
}

void beginQuery(VkCommandBuffer buffer, VkQueryPool handle, uint32_t query, VkQueryControlFlags flags) {
  if (Pool* pool = findPool(handle)) return setOpen(buffer, pool);
  FRAMESCOPE_VK(driver().devices.of(buffer), CmdBeginQuery)(buffer, handle, query, flags);
}

void endQuery(VkCommandBuffer buffer, VkQueryPool handle, uint32_t query) {
  if (findPool(handle)) return setOpen(buffer, nullptr);
  FRAMESCOPE_VK(driver().devices.of(buffer), CmdEndQuery)(buffer, handle, query);
}

void add(VkCommandBuffer buffer, Counter counter, uint64_t amount) {
  const std::lock_guard lock(driver().mutex);
  if (Pool* pool = driver().open[buffer]) pool->counts[counter] += amount;
}

void draw(VkCommandBuffer buffer, uint32_t vertices, uint32_t instances, uint32_t firstVertex, uint32_t firstInstance) {
  add(buffer, Draws, 1);
  add(buffer, Vertices, uint64_t{vertices} * instances);
  FRAMESCOPE_VK(driver().devices.of(buffer), CmdDraw)(buffer, vertices, instances, firstVertex, firstInstance);
}

void dispatch(VkCommandBuffer buffer, uint32_t x, uint32_t y, uint32_t z) {
  add(buffer, Workgroups, uint64_t{x} * y * z);
  FRAMESCOPE_VK(driver().devices.of(buffer), CmdDispatch)(buffer, x, y, z);
}

VkResult getResults(VkDevice device, VkQueryPool handle, uint32_t first, uint32_t count, size_t bytes, void* data,
                    VkDeviceSize stride, VkQueryResultFlags flags) {
  const Pool* pool = findPool(handle);
  if (!pool)
    return FRAMESCOPE_VK(driver().devices.of(device), GetQueryPoolResults)(device, handle, first, count, bytes, data,
                                                                           stride, flags);
  auto* result = static_cast<VkPerformanceCounterResultKHR*>(data);
  for (const uint32_t counter : pool->counters) {
    // What a narrower type leaves over must not be read.
    result->uint64 = counter == Draws || counter == Busy ? UINT64_MAX : pool->counts[counter];
    if (counter == Draws) result->uint32 = pool->counts[Draws];
    if (counter == Busy) result->float32 = 37.5F;
    ++result;
  }
  return VK_SUCCESS;
}

PFN_vkVoidFunction getInstanceProcAddr(VkInstance handle, const char* name);
PFN_vkVoidFunction getDeviceProcAddr(VkDevice handle, const char* name);

PFN_vkVoidFunction ownFunction(std::string_view name) {
  const auto plain = [](auto function) { return reinterpret_cast<PFN_vkVoidFunction>(function); };
  const std::pair<std::string_view, PFN_vkVoidFunction> functions[] = {
      {"vkGetInstanceProcAddr", plain(getInstanceProcAddr)},
      {"vkGetDeviceProcAddr", plain(getDeviceProcAddr)},
      {"vkCreateInstance", plain(createInstance)},
      {"vkCreateDevice", plain(createDevice)},
      {"vkEnumerateDeviceExtensionProperties", plain(listExtensions)},
      {"vkEnumeratePhysicalDeviceQueueFamilyPerformanceQueryCountersKHR", plain(listCounters)},
      {"vkGetPhysicalDeviceQueueFamilyPerformanceQueryPassesKHR", plain(countPasses)},
      {"vkAcquireProfilingLockKHR", plain(acquireLock)},
      {"vkReleaseProfilingLockKHR", plain(releaseLock)},
      {"vkCreateQueryPool", plain(createPool)},
      {"vkCmdBeginQuery", plain(beginQuery)},
      {"vkCmdEndQuery", plain(endQuery)},
      {"vkCmdDraw", plain(draw)},
      {"vkCmdDispatch", plain(dispatch)},
      {"vkGetQueryPoolResults", plain(getResults)}};
  for (const auto& [each, function] : functions) {
    if (each == name) return function;
  }
  return nullptr;
}

PFN_vkVoidFunction getInstanceProcAddr(VkInstance handle, const char* name) {
  const PFN_vkVoidFunction own = ownFunction(name);
  return own || !handle ? own : driver().instances.of(handle).find(name);
}

PFN_vkVoidFunction getDeviceProcAddr(VkDevice handle, const char* name) {
  const PFN_vkVoidFunction own = ownFunction(name);
  return own ? own : driver().devices.of(handle).find(name);
}

}  // namespace
}  // namespace framescope::layer

extern "C" VkResult vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface* pVersionStruct) {
  pVersionStruct->loaderLayerInterfaceVersion = 2;
  pVersionStruct->pfnGetInstanceProcAddr = framescope::layer::getInstanceProcAddr;
  pVersionStruct->pfnGetDeviceProcAddr = framescope::layer::getDeviceProcAddr;
  pVersionStruct->pfnGetPhysicalDeviceProcAddr = nullptr;
  return VK_SUCCESS;
}
