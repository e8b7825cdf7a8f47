#include "vulkan/device.hpp"

#include <cstring>

#include "common/protocol.hpp"
#include "vulkan/settings.hpp"

namespace framescope::layer {
namespace {

uint32_t takeMarkers(Device& device, VkCommandBuffer buffer) {
  const std::lock_guard lock(device.mutex);
  const auto node = device.markers.extract(buffer);
  return node ? node.mapped() : 0;
}

/// Calls `submit`, and then acts on the markers in those buffers.
template <typename Submit>
VkResult submitted(Device& device, VkQueue queue, const std::vector<VkCommandBuffer>& buffers, const Submit& submit) {
  uint32_t markers = 0;
  for (VkCommandBuffer buffer : buffers) markers += takeMarkers(device, buffer);
  const VkResult result = submit();
  if (result != VK_SUCCESS) return result;
  if (device.counters) device.counters->afterSubmit(queue, buffers, markers);
  for (; device.frames && markers > 0; --markers) device.frames->boundary(queue);
  return result;
}

VkResult hookBeginCommandBuffer(VkCommandBuffer buffer, const VkCommandBufferBeginInfo* info) {
  Device& device = devices().of(buffer);
  takeMarkers(device, buffer);
  const VkResult result = FRAMESCOPE_VK(device.next, BeginCommandBuffer)(buffer, info);
  if (result == VK_SUCCESS && device.counters && !info->pInheritanceInfo) device.counters->afterBegin(buffer);
  return result;
}

VkResult hookEndCommandBuffer(VkCommandBuffer buffer) {
  Device& device = devices().of(buffer);
  if (device.counters) device.counters->beforeEnd(buffer);
  return FRAMESCOPE_VK(device.next, EndCommandBuffer)(buffer);
}

void hookCmdInsertDebugUtilsLabelEXT(VkCommandBuffer buffer, const VkDebugUtilsLabelEXT* label) {
  Device& device = devices().of(buffer);
  if (label->pLabelName == protocol::kFrameMarker) {
    if (device.counters) device.counters->disregard(buffer);
    const std::lock_guard lock(device.mutex);
    ++device.markers[buffer];
  } else {
    FRAMESCOPE_VK(device.next.instance, CmdInsertDebugUtilsLabelEXT)(buffer, label);
  }
}

void hookCmdCopyImage(VkCommandBuffer buffer, VkImage source, VkImageLayout sourceLayout, VkImage target,
                      VkImageLayout targetLayout, uint32_t count, const VkImageCopy* regions) {
  Device& device = devices().of(buffer);
  const auto [side, x, y, width, height] = protocol::kMarkerCopy;
  const VkImageCopy& region = regions[0];
  if (settings().webGl && region.extent.width == width && region.extent.height == height &&
      region.dstOffset.x == static_cast<int32_t>(x) && region.dstOffset.y == static_cast<int32_t>(y)) {
    const std::lock_guard lock(device.mutex);
    ++device.markers[buffer];
  }
  FRAMESCOPE_VK(device.next, CmdCopyImage)(buffer, source, sourceLayout, target, targetLayout, count, regions);
}

VkResult hookQueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo* submits, VkFence fence) {
  Device& device = devices().of(queue);
  std::vector<VkCommandBuffer> buffers;
  for (const VkSubmitInfo& submit : std::span(submits, count))
    buffers.insert(buffers.end(), submit.pCommandBuffers, submit.pCommandBuffers + submit.commandBufferCount);
  return submitted(device, queue, buffers,
                   [&] { return FRAMESCOPE_VK(device.next, QueueSubmit)(queue, count, submits, fence); });
}

/// For the functions that an extension and a later version of Vulkan both have.
template <typename Function>
Function either(Function core, Function extension) {
  return core ? core : extension;
}

VkResult hookQueueSubmit2(VkQueue queue, uint32_t count, const VkSubmitInfo2* submits, VkFence fence) {
  Device& device = devices().of(queue);
  std::vector<VkCommandBuffer> buffers;
  for (const VkSubmitInfo2& submit : std::span(submits, count)) {
    for (const auto& buffer : std::span(submit.pCommandBufferInfos, submit.commandBufferInfoCount))
      buffers.push_back(buffer.commandBuffer);
  }
  const auto next = either(FRAMESCOPE_VK(device.next, QueueSubmit2), FRAMESCOPE_VK(device.next, QueueSubmit2KHR));
  return submitted(device, queue, buffers, [&] { return next(queue, count, submits, fence); });
}

/// Stands in for the function `kName`, which makes one part of a pipeline.
template <const char* kName, typename Info, typename Handle>
VkResult hookCreation(VkDevice handle, const Info* info, const VkAllocationCallbacks* allocator, Handle* made) {
  Device& device = devices().of(handle);
  const auto next = reinterpret_cast<decltype(&hookCreation<kName, Info, Handle>)>(device.next.find(kName));
  const VkResult result = next(handle, info, allocator, made);
  if (result == VK_SUCCESS) device.recorder->add(*made, *info);
  return result;
}

template <const char* kName, typename Info>
VkResult hookPipelines(VkDevice handle, VkPipelineCache cache, uint32_t count, const Info* infos,
                       const VkAllocationCallbacks* allocator, VkPipeline* made) {
  Device& device = devices().of(handle);
  for (const Info& info : std::span(infos, count)) device.recorder->save(info);
  const auto next = reinterpret_cast<decltype(&hookPipelines<kName, Info>)>(device.next.find(kName));
  return next(handle, cache, count, infos, allocator, made);
}

VkResult hookSetDebugUtilsObjectNameEXT(VkDevice handle, const VkDebugUtilsObjectNameInfoEXT* info) {
  Device& device = devices().of(handle);
  if (info->objectType == VK_OBJECT_TYPE_SHADER_MODULE && info->pObjectName) {
    device.recorder->nameShader(info->objectHandle, info->pObjectName);
  }
  return FRAMESCOPE_VK(device.next.instance, SetDebugUtilsObjectNameEXT)(handle, info);
}

struct Hook {
  template <typename Function>
  Hook(const char* hookedName, Function hook)
      : name(hookedName), function(reinterpret_cast<PFN_vkVoidFunction>(hook)) {}

  const char* name;
  PFN_vkVoidFunction function;
};

const Hook kFrameHooks[] = {{"vkBeginCommandBuffer", hookBeginCommandBuffer},
                            {"vkEndCommandBuffer", hookEndCommandBuffer},
                            {"vkCmdInsertDebugUtilsLabelEXT", hookCmdInsertDebugUtilsLabelEXT},
                            {"vkCmdCopyImage", hookCmdCopyImage},
                            {"vkQueueSubmit", hookQueueSubmit},
                            {"vkQueueSubmit2", hookQueueSubmit2},
                            {"vkQueueSubmit2KHR", hookQueueSubmit2}};

constexpr char kShader[] = "vkCreateShaderModule";
constexpr char kSetLayout[] = "vkCreateDescriptorSetLayout";
constexpr char kLayout[] = "vkCreatePipelineLayout";
constexpr char kPass[] = "vkCreateRenderPass";
constexpr char kPass2[] = "vkCreateRenderPass2";
constexpr char kPass2Khr[] = "vkCreateRenderPass2KHR";
constexpr char kGraphics[] = "vkCreateGraphicsPipelines";
constexpr char kCompute[] = "vkCreateComputePipelines";

const Hook kRecorderHooks[] = {
    {kShader, &hookCreation<kShader, VkShaderModuleCreateInfo, VkShaderModule>},
    {kSetLayout, &hookCreation<kSetLayout, VkDescriptorSetLayoutCreateInfo, VkDescriptorSetLayout>},
    {kLayout, &hookCreation<kLayout, VkPipelineLayoutCreateInfo, VkPipelineLayout>},
    {kPass, &hookCreation<kPass, VkRenderPassCreateInfo, VkRenderPass>},
    {kPass2, &hookCreation<kPass2, VkRenderPassCreateInfo2, VkRenderPass>},
    {kPass2Khr, &hookCreation<kPass2Khr, VkRenderPassCreateInfo2, VkRenderPass>},
    {kGraphics, &hookPipelines<kGraphics, VkGraphicsPipelineCreateInfo>},
    {kCompute, &hookPipelines<kCompute, VkComputePipelineCreateInfo>},
    {"vkSetDebugUtilsObjectNameEXT", hookSetDebugUtilsObjectNameEXT}};

}  // namespace

Registry<Device>& devices() {
  static auto* registry = new Registry<Device>;
  return *registry;
}

PFN_vkVoidFunction hookedForTool(const char* name, PFN_vkVoidFunction next) {
  using Hooks = std::span<const Hook>;
  for (const Hook& hook : settings().pipelineFolder.empty() ? Hooks(kFrameHooks) : Hooks(kRecorderHooks)) {
    if (next && std::strcmp(hook.name, name) == 0) return hook.function;
  }
  return next;
}

}  // namespace framescope::layer
