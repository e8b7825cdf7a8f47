#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include <vulkan/vulkan_core.h>

/// A Vulkan function by its name without "vk", from an owner that can `find` it.
#define FRAMESCOPE_VK(owner, name) reinterpret_cast<PFN_vk##name>((owner).find("vk" #name))

namespace framescope {

inline void check(VkResult result, const char* step) {
  if (result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR) return;
  throw std::runtime_error(std::string(step) + " gave VkResult " + std::to_string(result));
}

/// Makes the two calls by which Vulkan hands out a list, whose items start as `blank`.
template <typename Item, typename Function, typename... Args>
std::vector<Item> listOf(const Item& blank, const char* step, Function function, Args... args) {
  uint32_t count = 0;
  check(function(args..., &count, nullptr), step);
  std::vector<Item> items(count, blank);
  if (count > 0) check(function(args..., &count, items.data()), step);
  items.resize(count);
  return items;
}

}  // namespace framescope
