#include "compiler/device.hpp"

#include <dlfcn.h>

namespace framescope::compiler {
namespace {

template <typename Head, typename Link>
void chainTo(Head& head, Link& link) {
  link.pNext = head.pNext;
  head.pNext = &link;
}

}  // namespace

Instance::Instance() {
  void* loader = dlopen("libvulkan.so.1", RTLD_NOW);
  if (!loader) throw std::runtime_error("the Vulkan loader is missing. Install the package libvulkan1");
  getProcAddr_ = reinterpret_cast<PFN_vkGetInstanceProcAddr>(dlsym(loader, "vkGetInstanceProcAddr"));
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
  const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
  const VkResult result = FRAMESCOPE_VK(*this, CreateInstance)(&info, nullptr, &handle_);
  if (result != VK_ERROR_INCOMPATIBLE_DRIVER) check(result, "vkCreateInstance");
}

std::vector<Gpu> Instance::gpus() const {
  uint32_t count = 0;
  // With no driver, or none that finds a GPU, these fail.
  if (!handle_ || FRAMESCOPE_VK(*this, EnumeratePhysicalDevices)(handle_, &count, nullptr) != VK_SUCCESS) return {};
  std::vector<Gpu> gpus;
  for (VkPhysicalDevice handle : listOf(VkPhysicalDevice{}, "vkEnumeratePhysicalDevices",
                                        FRAMESCOPE_VK(*this, EnumeratePhysicalDevices), handle_)) {
    Gpu& gpu = gpus.emplace_back(Gpu{handle});
    for (const VkExtensionProperties& extension :
         listOf(VkExtensionProperties{}, "vkEnumerateDeviceExtensionProperties",
                FRAMESCOPE_VK(*this, EnumerateDeviceExtensionProperties), handle, nullptr)) {
      gpu.extensions.insert(extension.extensionName);
    }
    VkPhysicalDeviceProperties2 properties{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2};
    chainTo(properties, gpu.driver);
    chainTo(properties, gpu.subgroups);
    if (gpu.extensions.contains(VK_AMD_SHADER_CORE_PROPERTIES_EXTENSION_NAME)) chainTo(properties, gpu.amdCore);
    FRAMESCOPE_VK(*this, GetPhysicalDeviceProperties2)(handle, &properties);
    gpu.properties = properties.properties;
  }
  return gpus;
}

Device::Device(const Instance& instance, const Gpu& gpu, const pipeline_file::DeviceTraits& traits)
    : instance_(instance), gpu_(gpu) {
  if (gpu.properties.apiVersion < VK_API_VERSION_1_3) {
    throw std::runtime_error("the driver predates Vulkan 1.3. Update it");
  }
  VkPhysicalDeviceFeatures2 features{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
  VkPhysicalDeviceVulkan11Features features11{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES};
  VkPhysicalDeviceVulkan12Features features12{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
  VkPhysicalDeviceVulkan13Features features13{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
  VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR executables{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR};
  VkPhysicalDeviceRobustness2FeaturesEXT robustness{.sType =
                                                        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ROBUSTNESS_2_FEATURES_EXT};
  VkPhysicalDevicePipelineRobustnessFeaturesEXT pipelineRobustness{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_ROBUSTNESS_FEATURES_EXT};
  VkPhysicalDeviceDepthClipEnableFeaturesEXT depthClip{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DEPTH_CLIP_ENABLE_FEATURES_EXT};
  chainTo(features, features11);
  chainTo(features, features12);
  chainTo(features, features13);
  std::vector<const char*> extensions;
  const auto enable = [&](const char* extension, auto& itsFeatures) {
    if (!gpu.extensions.contains(extension)) return;
    extensions.push_back(extension);
    chainTo(features, itsFeatures);
  };
  enable(VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME, executables);
  enable(VK_EXT_ROBUSTNESS_2_EXTENSION_NAME, robustness);
  enable(VK_EXT_PIPELINE_ROBUSTNESS_EXTENSION_NAME, pipelineRobustness);
  enable(VK_EXT_DEPTH_CLIP_ENABLE_EXTENSION_NAME, depthClip);
  FRAMESCOPE_VK(instance, GetPhysicalDeviceFeatures2)(gpu.handle, &features);
  features.features.robustBufferAccess &= traits.robustBufferAccess;
  features13.robustImageAccess &= traits.robustImageAccess;
  robustness.robustBufferAccess2 &= traits.robustBufferAccess2;
  robustness.robustImageAccess2 &= traits.robustImageAccess2;
  robustness.nullDescriptor = VK_FALSE;

  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{
      .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = &features,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue,
                                .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
                                .ppEnabledExtensionNames = extensions.data()};
  check(FRAMESCOPE_VK(instance, CreateDevice)(gpu.handle, &info, nullptr, &handle_), "vkCreateDevice");
}

}  // namespace framescope::compiler
