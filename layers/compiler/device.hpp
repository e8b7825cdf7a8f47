#pragma once

#include <set>
#include <string>
#include <vector>

#include "common/pipeline_file.hpp"
#include "common/vulkan_calls.hpp"

// Nothing here is ever destroyed: the program compiles one pipeline and ends.
namespace framescope::compiler {

struct Gpu {
  VkPhysicalDevice handle = VK_NULL_HANDLE;
  VkPhysicalDeviceProperties properties{};
  VkPhysicalDeviceDriverProperties driver{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
  VkPhysicalDeviceSubgroupSizeControlProperties subgroups{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES};
  VkPhysicalDeviceShaderCorePropertiesAMD amdCore{.sType =
                                                      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CORE_PROPERTIES_AMD};
  std::set<std::string> extensions;

  bool showsCode() const { return extensions.contains(VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME); }
};

class Instance {
 public:
  Instance();
  PFN_vkVoidFunction find(const char* name) const { return getProcAddr_(handle_, name); }
  std::vector<Gpu> gpus() const;

 private:
  PFN_vkGetInstanceProcAddr getProcAddr_ = nullptr;
  VkInstance handle_ = VK_NULL_HANDLE;
};

/// A device with all that a shader may need, and as robust as Dawn's was.
class Device {
 public:
  Device(const Instance& instance, const Gpu& gpu, const pipeline_file::DeviceTraits& traits);
  PFN_vkVoidFunction find(const char* name) const { return instance_.find(name); }
  VkDevice handle() const { return handle_; }
  const Gpu& gpu() const { return gpu_; }

 private:
  const Instance& instance_;
  const Gpu& gpu_;
  VkDevice handle_ = VK_NULL_HANDLE;
};

}  // namespace framescope::compiler
