#pragma once

#include <map>
#include <mutex>
#include <span>
#include <string>

#include "common/pipeline_file.hpp"

namespace framescope::layer {

/// Remembers what one device's pipelines are made from, and saves those whose shaders are labelled as wanted.
class PipelineRecorder {
 public:
  PipelineRecorder(const VkPhysicalDeviceProperties& properties, const VkDeviceCreateInfo& device);

  void add(VkShaderModule handle, const VkShaderModuleCreateInfo& info);
  void add(VkDescriptorSetLayout handle, const VkDescriptorSetLayoutCreateInfo& info);
  void add(VkPipelineLayout handle, const VkPipelineLayoutCreateInfo& info);
  void add(VkRenderPass handle, const VkRenderPassCreateInfo& info);
  void add(VkRenderPass handle, const VkRenderPassCreateInfo2& info);
  void nameShader(uint64_t handle, std::string name);
  void save(const VkGraphicsPipelineCreateInfo& info);
  void save(const VkComputePipelineCreateInfo& info);

 private:
  using Kind = pipeline_file::Kind;

  void keep(Kind kind, uint64_t handle, std::string records);
  std::string recordsOf(Kind kind, uint64_t handle);
  void save(std::span<const VkPipelineShaderStageCreateInfo> stages, const std::string& rest);

  std::string device_;
  std::mutex mutex_;
  /// Each object's record, after those of its parts. A handle that is used again replaces its entry.
  std::map<std::pair<Kind, uint64_t>, std::string> records_;
};

}  // namespace framescope::layer
