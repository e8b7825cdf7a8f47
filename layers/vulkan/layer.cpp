// The layer's way into the loader's chain. It stands first, so the tool's layer is below it. The instances of Dawn
// or, for WebGL, of ANGLE go on through the tool. The others, and Skia's, which draws the browser, go straight to the
// driver.
#include <string_view>
#include <vector>

#include "common/protocol.hpp"
#include "vulkan/device.hpp"
#include "vulkan/settings.hpp"

namespace framescope::layer {
namespace {

struct Instance {
  NextInstance next;
  bool isWanted = false;
  SurfaceKind surface = SurfaceKind::None;
};

Registry<Instance>& instances() {
  static auto* registry = new Registry<Instance>;
  return *registry;
}

/// What the loader added to a create-info's chain. Each layer edits it for the next.
template <typename Info>
Info* loaderInfo(const void* next, VkStructureType type, VkLayerFunction function) {
  const auto* info = pipeline_file::findInChain<Info>(next, type);
  while (info && info->function != function) info = pipeline_file::findInChain<Info>(info->pNext, type);
  return const_cast<Info*>(info);
}

/// The link to call through: the next, or the last, which leads past every other layer.
template <typename Info>
auto* takeLink(Info& chain, bool throughLayers) {
  auto* link = chain.u.pLayerInfo;
  while (!throughLayers && link->pNext) link = link->pNext;
  chain.u.pLayerInfo = link->pNext;
  return link;
}

VkResult createInstance(const VkInstanceCreateInfo* asked, const VkAllocationCallbacks* allocator, VkInstance* made) {
  auto* chain = loaderInfo<VkLayerInstanceCreateInfo>(asked->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO,
                                                      VK_LAYER_LINK_INFO);
  if (!chain) return VK_ERROR_INITIALIZATION_FAILED;
  auto instance = std::make_unique<Instance>();
  const char* engine = asked->pApplicationInfo ? asked->pApplicationInfo->pEngineName : nullptr;
  instance->isWanted = engine && std::string_view(engine) == (settings().webGl ? "ANGLE" : "Dawn");
  instance->next.getProcAddr = takeLink(*chain, instance->isWanted)->pfnNextGetInstanceProcAddr;

  std::vector extensions(asked->ppEnabledExtensionNames, asked->ppEnabledExtensionNames + asked->enabledExtensionCount);
  if (instance->isWanted && settings().showsFrames()) instance->surface = chooseSurface();
  if (instance->surface != SurfaceKind::None) {
    requireExtension(extensions, VK_KHR_SURFACE_EXTENSION_NAME);
    requireExtension(extensions, instance->surface == SurfaceKind::Xcb ? VK_KHR_XCB_SURFACE_EXTENSION_NAME
                                                                       : VK_EXT_HEADLESS_SURFACE_EXTENSION_NAME);
  }
  VkInstanceCreateInfo info = *asked;
  info.enabledExtensionCount = extensions.size();
  info.ppEnabledExtensionNames = extensions.data();
  const VkResult result = FRAMESCOPE_VK(instance->next, CreateInstance)(&info, allocator, made);
  if (result != VK_SUCCESS) {
    if (instance->isWanted) tellProblem("vkCreateInstance gave VkResult " + std::to_string(result));
    return result;
  }
  instance->next.handle = *made;
  instances().add(*made, std::move(instance));
  return result;
}

void destroyInstance(VkInstance handle, const VkAllocationCallbacks* allocator) {
  if (handle) FRAMESCOPE_VK(instances().take(handle)->next, DestroyInstance)(handle, allocator);
}

VkResult createDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo* asked,
                      const VkAllocationCallbacks* allocator, VkDevice* made) {
  const auto fromLoader = [&](VkLayerFunction function) {
    return loaderInfo<VkLayerDeviceCreateInfo>(asked->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO, function);
  };
  VkLayerDeviceCreateInfo* chain = fromLoader(VK_LAYER_LINK_INFO);
  const VkLayerDeviceCreateInfo* callback = fromLoader(VK_LOADER_DATA_CALLBACK);
  if (!chain || !callback) return VK_ERROR_INITIALIZATION_FAILED;
  const Instance& instance = instances().of(physical);
  const VkLayerDeviceLink* link = takeLink(*chain, instance.isWanted);

  std::vector extensions(asked->ppEnabledExtensionNames, asked->ppEnabledExtensionNames + asked->enabledExtensionCount);
  if (instance.surface != SurfaceKind::None &&
      offersExtension(instance.next, physical, VK_KHR_SWAPCHAIN_EXTENSION_NAME)) {
    requireExtension(extensions, VK_KHR_SWAPCHAIN_EXTENSION_NAME);
  }
  VkDeviceCreateInfo info = *asked;
  std::optional<CounterPlan> plan;
  if (instance.isWanted && settings().countedPasses > 0)
    plan.emplace(instance.next, physical, info.pQueueCreateInfos[0].queueFamilyIndex).enable(info, extensions);
  info.enabledExtensionCount = extensions.size();
  info.ppEnabledExtensionNames = extensions.data();
  const NextInstance below{instance.next.handle, link->pfnNextGetInstanceProcAddr};
  const VkResult result = FRAMESCOPE_VK(below, CreateDevice)(physical, &info, allocator, made);
  if (result != VK_SUCCESS) return result;

  auto device = std::make_unique<Device>();
  device->next = {instance.next,
                  physical,
                  *made,
                  link->pfnNextGetDeviceProcAddr,
                  callback->u.pfnSetDeviceLoaderData,
                  info.pQueueCreateInfos[0].queueFamilyIndex};
  if (plan) {
    device->counters.emplace(device->next, *plan);
  } else if (instance.isWanted && settings().showsFrames()) {
    device->frames.emplace(device->next, instance.surface);
  } else if (instance.isWanted) {
    VkPhysicalDeviceProperties properties{};
    FRAMESCOPE_VK(instance.next, GetPhysicalDeviceProperties)(physical, &properties);
    device->recorder.emplace(properties, info);
  }
  if (instance.isWanted) tell(protocol::kFoundDevice);
  devices().add(*made, std::move(device));
  return result;
}

void destroyDevice(VkDevice handle, const VkAllocationCallbacks* allocator) {
  if (!handle) return;
  const std::unique_ptr<Device> device = devices().take(handle);
  device->frames.reset();
  device->counters.reset();
  FRAMESCOPE_VK(device->next, DestroyDevice)(handle, allocator);
}

template <typename Function>
PFN_vkVoidFunction untyped(Function function) {
  return reinterpret_cast<PFN_vkVoidFunction>(function);
}

PFN_vkVoidFunction getDeviceProcAddr(VkDevice handle, const char* name) {
  if (name == std::string_view("vkGetDeviceProcAddr")) return untyped(getDeviceProcAddr);
  if (name == std::string_view("vkDestroyDevice")) return untyped(destroyDevice);
  const Device& device = devices().of(handle);
  const bool isWanted = device.frames || device.recorder || device.counters;
  return isWanted ? hookedForTool(name, device.next.find(name)) : device.next.find(name);
}

PFN_vkVoidFunction getInstanceProcAddr(VkInstance handle, const char* name) {
  if (name == std::string_view("vkGetInstanceProcAddr")) return untyped(getInstanceProcAddr);
  if (name == std::string_view("vkCreateInstance")) return untyped(createInstance);
  if (name == std::string_view("vkDestroyInstance")) return untyped(destroyInstance);
  if (name == std::string_view("vkCreateDevice")) return untyped(createDevice);
  if (name == std::string_view("vkGetDeviceProcAddr")) return untyped(getDeviceProcAddr);
  if (!handle) return nullptr;
  // The loader asks here for a device's functions too, if they belong to an instance's extension as debug labels do.
  const Instance& instance = instances().of(handle);
  return instance.isWanted ? hookedForTool(name, instance.next.find(name)) : instance.next.find(name);
}

}  // namespace
}  // namespace framescope::layer

extern "C" __attribute__((visibility("default"))) VkResult vkNegotiateLoaderLayerInterfaceVersion(
    VkNegotiateLayerInterface* pVersionStruct) {
  pVersionStruct->loaderLayerInterfaceVersion = 2;
  pVersionStruct->pfnGetInstanceProcAddr = framescope::layer::getInstanceProcAddr;
  pVersionStruct->pfnGetDeviceProcAddr = framescope::layer::getDeviceProcAddr;
  pVersionStruct->pfnGetPhysicalDeviceProcAddr = nullptr;
  return VK_SUCCESS;
}
