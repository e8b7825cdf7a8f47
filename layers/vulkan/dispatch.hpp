#pragma once

#include <algorithm>
#include <memory>
#include <mutex>
#include <shared_mutex>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <vulkan/vk_layer.h>
#include <vulkan/vulkan.h>

#include "common/vulkan_calls.hpp"

namespace framescope::layer {

/// These two lead to the layer below.
struct NextInstance {
  VkInstance handle = VK_NULL_HANDLE;
  PFN_vkGetInstanceProcAddr getProcAddr = nullptr;

  PFN_vkVoidFunction find(const char* name) const { return getProcAddr(handle, name); }
};

struct NextDevice {
  NextInstance instance;
  VkPhysicalDevice physical = VK_NULL_HANDLE;
  VkDevice handle = VK_NULL_HANDLE;
  PFN_vkGetDeviceProcAddr getProcAddr = nullptr;
  /// Makes a command buffer that a layer allocated usable by the layers below.
  PFN_vkSetDeviceLoaderData adopt = nullptr;
  uint32_t queueFamily = 0;

  PFN_vkVoidFunction find(const char* name) const { return getProcAddr(handle, name); }
};

inline bool offersExtension(const NextInstance& instance, VkPhysicalDevice physical, std::string_view name) {
  const auto list = FRAMESCOPE_VK(instance, EnumerateDeviceExtensionProperties);
  uint32_t count = 0;
  list(physical, nullptr, &count, nullptr);
  std::vector<VkExtensionProperties> offered(count);
  list(physical, nullptr, &count, offered.data());
  return std::any_of(offered.begin(), offered.end(),
                     [&](const VkExtensionProperties& extension) { return extension.extensionName == name; });
}

inline void requireExtension(std::vector<const char*>& extensions, const char* name) {
  if (std::find(extensions.begin(), extensions.end(), std::string_view(name)) == extensions.end())
    extensions.push_back(name);
}

/// The loader's table, which an instance shares with its physical devices, and a device with its queues and buffers.
inline void* dispatchKey(const void* handle) { return *static_cast<void* const*>(handle); }

/// State by dispatchable handle. Vulkan forbids using a handle while it is destroyed, so references stay good.
template <typename State>
class Registry {
 public:
  void add(const void* handle, std::unique_ptr<State> state) {
    const std::unique_lock lock(mutex_);
    states_[dispatchKey(handle)] = std::move(state);
  }
  State& of(const void* handle) {
    const std::shared_lock lock(mutex_);
    return *states_.at(dispatchKey(handle));
  }
  std::unique_ptr<State> take(const void* handle) {
    const std::unique_lock lock(mutex_);
    return std::move(states_.extract(dispatchKey(handle)).mapped());
  }

 private:
  std::shared_mutex mutex_;
  std::unordered_map<void*, std::unique_ptr<State>> states_;
};

}  // namespace framescope::layer
