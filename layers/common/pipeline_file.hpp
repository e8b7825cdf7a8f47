#pragma once

#include <cstring>
#include <deque>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <vulkan/vulkan_core.h>

// A Vulkan pipeline with all that it is made from. The layer writes it and the compiler reads it, on one machine and
// from one build, so structures are stored as they lie in memory. A file is a row of records, parts first.
namespace framescope::pipeline_file {

enum class Kind : uint32_t { Device, Shader, Name, SetLayout, Layout, RenderPass, RenderPass2, Graphics, Compute };

struct RecordHeader {
  Kind kind = Kind::Device;
  uint64_t handle = 0;
};

/// What of Dawn's device changes the code that a driver makes.
struct DeviceTraits {
  uint32_t vendorId = 0;
  uint32_t deviceId = 0;
  VkBool32 robustBufferAccess = VK_FALSE;
  VkBool32 robustBufferAccess2 = VK_FALSE;
  VkBool32 robustImageAccess = VK_FALSE;
  VkBool32 robustImageAccess2 = VK_FALSE;
};

/// A shader module's debug name.
struct Name {
  size_t length = 0;
  const char* text = nullptr;
};

template <typename T>
const T* findInChain(const void* next, VkStructureType type) {
  const auto* link = static_cast<const VkBaseInStructure*>(next);
  while (link && link->sType != type) link = link->pNext;
  return reinterpret_cast<const T*>(link);
}

/// Copies structures and all that they point to, into bytes or out of them, so that one routine does both.
class Archive {
 public:
  Archive() = default;
  explicit Archive(std::string bytes) : reading_(true), bytes_(std::move(bytes)) {}

  const std::string& bytes() const { return bytes_; }
  /// The types of the chained structures that were left out.
  const std::vector<VkStructureType>& dropped() const { return dropped_; }

  template <typename T>
  void value(T& item) {
    raw(&item, sizeof item);
  }

  /// Points `pointer` at a copy that lives as long as the archive.
  template <typename T>
  void items(const T*& pointer, size_t count = 1) {
    if (count == 0) pointer = nullptr;
    if (!pointer) return;
    const size_t size = count * sizeof(T);  // NOLINT(bugprone-sizeof-expression): handles are pointers
    auto* copy = reinterpret_cast<T*>(storage_.emplace_back(size / sizeof(uint64_t) + 1).data());
    if (!reading_) std::memcpy(static_cast<void*>(copy), pointer, size);
    raw(copy, size);
    for (size_t index = 0; index < count; ++index) whole(copy[index]);
    pointer = copy;
  }

  template <typename T>
  void record(T& info) {
    value(info);
    whole(info);
  }

 private:
  void raw(void* data, size_t size) {
    if (!reading_) {
      bytes_.append(static_cast<const char*>(data), size);
      return;
    }
    if (size > bytes_.size() - position_) throw std::runtime_error("the pipeline's file is cut off");
    std::memcpy(data, bytes_.data() + position_, size);
    position_ += size;
  }

  template <typename T>
  void whole(T& item) {
    if constexpr (requires { item.pNext; }) chain(item.pNext);
    parts(item);
  }

  template <typename T>
  void link(const void*& next) {
    const auto* typed = static_cast<const T*>(next);
    items(typed);
    next = typed;
  }

  void chain(void*& next) { chain(const_cast<const void*&>(next)); }
  void chain(const void*& next) {
    while (next) {
      const auto* base = static_cast<const VkBaseInStructure*>(next);
      VkStructureType type = reading_ ? VkStructureType{} : base->sType;
      bool more = !reading_ && base->pNext;
      value(type);
      if (knownLink(type, next)) return;
      dropped_.push_back(type);
      value(more);
      if (!more) next = nullptr;
      if (more && !reading_) next = base->pNext;
    }
  }

  bool knownLink(VkStructureType type, const void*& next) {
    switch (type) {
      case VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO:
        link<VkPipelineRenderingCreateInfo>(next);
        return true;
      case VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO:
        link<VkPipelineShaderStageRequiredSubgroupSizeCreateInfo>(next);
        return true;
      case VK_STRUCTURE_TYPE_PIPELINE_ROBUSTNESS_CREATE_INFO_EXT:
        link<VkPipelineRobustnessCreateInfoEXT>(next);
        return true;
      case VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_DEPTH_CLIP_STATE_CREATE_INFO_EXT:
        link<VkPipelineRasterizationDepthClipStateCreateInfoEXT>(next);
        return true;
      case VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO:
        link<VkDescriptorSetLayoutBindingFlagsCreateInfo>(next);
        return true;
      default:
        return false;
    }
  }

  /// For a structure that points to nothing.
  template <typename T>
  void parts(T& /*item*/) {}

  void parts(Name& name) { items(name.text, name.length); }
  void parts(VkShaderModuleCreateInfo& info) { items(info.pCode, info.codeSize / sizeof(uint32_t)); }
  // A sampler's state is data to a shader, not code.
  void parts(VkDescriptorSetLayoutBinding& binding) { binding.pImmutableSamplers = nullptr; }
  void parts(VkDescriptorSetLayoutCreateInfo& info) { items(info.pBindings, info.bindingCount); }
  void parts(VkDescriptorSetLayoutBindingFlagsCreateInfo& info) { items(info.pBindingFlags, info.bindingCount); }
  void parts(VkPipelineLayoutCreateInfo& info) {
    items(info.pSetLayouts, info.setLayoutCount);
    items(info.pPushConstantRanges, info.pushConstantRangeCount);
  }

  template <typename Subpass>
  void subpassParts(Subpass& subpass) {
    items(subpass.pInputAttachments, subpass.inputAttachmentCount);
    items(subpass.pColorAttachments, subpass.colorAttachmentCount);
    items(subpass.pResolveAttachments, subpass.colorAttachmentCount);
    items(subpass.pDepthStencilAttachment);
    items(subpass.pPreserveAttachments, subpass.preserveAttachmentCount);
  }
  void parts(VkSubpassDescription& subpass) { subpassParts(subpass); }
  void parts(VkSubpassDescription2& subpass) { subpassParts(subpass); }

  template <typename Pass>
  void passParts(Pass& info) {
    items(info.pAttachments, info.attachmentCount);
    items(info.pSubpasses, info.subpassCount);
    items(info.pDependencies, info.dependencyCount);
  }
  void parts(VkRenderPassCreateInfo& info) { passParts(info); }
  void parts(VkRenderPassCreateInfo2& info) {
    passParts(info);
    items(info.pCorrelatedViewMasks, info.correlatedViewMaskCount);
  }

  void parts(VkSpecializationInfo& info) {
    items(info.pMapEntries, info.mapEntryCount);
    const auto* data = static_cast<const char*>(info.pData);
    items(data, info.dataSize);
    info.pData = data;
  }
  void parts(VkPipelineShaderStageCreateInfo& info) {
    size_t length = reading_ ? 0 : std::strlen(info.pName) + 1;
    value(length);
    items(info.pName, length);
    items(info.pSpecializationInfo);
  }
  void parts(VkPipelineVertexInputStateCreateInfo& info) {
    items(info.pVertexBindingDescriptions, info.vertexBindingDescriptionCount);
    items(info.pVertexAttributeDescriptions, info.vertexAttributeDescriptionCount);
  }
  void parts(VkPipelineViewportStateCreateInfo& info) {
    items(info.pViewports, info.viewportCount);
    items(info.pScissors, info.scissorCount);
  }
  void parts(VkPipelineMultisampleStateCreateInfo& info) {
    items(info.pSampleMask, (info.rasterizationSamples + 31) / 32);
  }
  void parts(VkPipelineColorBlendStateCreateInfo& info) { items(info.pAttachments, info.attachmentCount); }
  void parts(VkPipelineDynamicStateCreateInfo& info) { items(info.pDynamicStates, info.dynamicStateCount); }
  void parts(VkPipelineRenderingCreateInfo& info) { items(info.pColorAttachmentFormats, info.colorAttachmentCount); }
  void parts(VkComputePipelineCreateInfo& info) { whole(info.stage); }
  void parts(VkGraphicsPipelineCreateInfo& info) {
    items(info.pStages, info.stageCount);
    items(info.pVertexInputState);
    items(info.pInputAssemblyState);
    info.pTessellationState = nullptr;
    items(info.pViewportState);
    items(info.pRasterizationState);
    items(info.pMultisampleState);
    items(info.pDepthStencilState);
    items(info.pColorBlendState);
    items(info.pDynamicState);
  }

  bool reading_ = false;
  std::string bytes_;
  size_t position_ = 0;
  std::deque<std::vector<uint64_t>> storage_;
  std::vector<VkStructureType> dropped_;
};

template <typename Handle>
uint64_t numberOf(Handle handle) {
  return (uint64_t)handle;  // A pointer or an integer, by the platform.
}

}  // namespace framescope::pipeline_file
