#include "vulkan/pipeline_recorder.hpp"

#include <cstdlib>
#include <fstream>

#include "common/protocol.hpp"
#include "vulkan/settings.hpp"

namespace framescope::layer {
namespace {

using pipeline_file::findInChain;
using pipeline_file::numberOf;

template <typename Info>
std::string recordOf(pipeline_file::Kind kind, uint64_t handle, Info info) {
  pipeline_file::Archive archive;
  pipeline_file::RecordHeader header{kind, handle};
  archive.value(header);
  archive.record(info);
  return archive.bytes();
}

pipeline_file::DeviceTraits traitsOf(const VkPhysicalDeviceProperties& properties, const VkDeviceCreateInfo& info) {
  pipeline_file::DeviceTraits traits{properties.vendorID, properties.deviceID};
  const auto* chained =
      findInChain<VkPhysicalDeviceFeatures2>(info.pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2);
  if (const VkPhysicalDeviceFeatures* features = chained ? &chained->features : info.pEnabledFeatures) {
    traits.robustBufferAccess = features->robustBufferAccess;
  }
  if (const auto* features = findInChain<VkPhysicalDeviceRobustness2FeaturesEXT>(
          info.pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ROBUSTNESS_2_FEATURES_EXT)) {
    traits.robustBufferAccess2 = features->robustBufferAccess2;
    traits.robustImageAccess2 = features->robustImageAccess2;
  }
  if (const auto* features = findInChain<VkPhysicalDeviceImageRobustnessFeatures>(
          info.pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_IMAGE_ROBUSTNESS_FEATURES)) {
    traits.robustImageAccess = features->robustImageAccess;
  }
  return traits;
}

}  // namespace

PipelineRecorder::PipelineRecorder(const VkPhysicalDeviceProperties& properties, const VkDeviceCreateInfo& device)
    : device_(recordOf(Kind::Device, 0, traitsOf(properties, device))) {}

void PipelineRecorder::keep(Kind kind, uint64_t handle, std::string records) {
  const std::lock_guard lock(mutex_);
  records_[{kind, handle}] = std::move(records);
}

std::string PipelineRecorder::recordsOf(Kind kind, uint64_t handle) {
  const std::lock_guard lock(mutex_);
  return records_[{kind, handle}];
}

void PipelineRecorder::add(VkShaderModule handle, const VkShaderModuleCreateInfo& info) {
  keep(Kind::Shader, numberOf(handle), recordOf(Kind::Shader, numberOf(handle), info));
  nameShader(numberOf(handle), "");
}

void PipelineRecorder::add(VkDescriptorSetLayout handle, const VkDescriptorSetLayoutCreateInfo& info) {
  keep(Kind::SetLayout, numberOf(handle), recordOf(Kind::SetLayout, numberOf(handle), info));
}

void PipelineRecorder::add(VkPipelineLayout handle, const VkPipelineLayoutCreateInfo& info) {
  std::string sets;
  for (VkDescriptorSetLayout set : std::span(info.pSetLayouts, info.setLayoutCount)) {
    sets += recordsOf(Kind::SetLayout, numberOf(set));
  }
  keep(Kind::Layout, numberOf(handle), sets + recordOf(Kind::Layout, numberOf(handle), info));
}

void PipelineRecorder::add(VkRenderPass handle, const VkRenderPassCreateInfo& info) {
  keep(Kind::RenderPass, numberOf(handle), recordOf(Kind::RenderPass, numberOf(handle), info));
}

void PipelineRecorder::add(VkRenderPass handle, const VkRenderPassCreateInfo2& info) {
  keep(Kind::RenderPass, numberOf(handle), recordOf(Kind::RenderPass2, numberOf(handle), info));
}

void PipelineRecorder::nameShader(uint64_t handle, std::string name) { keep(Kind::Name, handle, std::move(name)); }

void PipelineRecorder::save(const VkGraphicsPipelineCreateInfo& info) {
  save({info.pStages, info.stageCount}, recordsOf(Kind::Layout, numberOf(info.layout)) +
                                            recordsOf(Kind::RenderPass, numberOf(info.renderPass)) +
                                            recordOf(Kind::Graphics, 0, info));
}

void PipelineRecorder::save(const VkComputePipelineCreateInfo& info) {
  save({&info.stage, 1}, recordsOf(Kind::Layout, numberOf(info.layout)) + recordOf(Kind::Compute, 0, info));
}

void PipelineRecorder::save(std::span<const VkPipelineShaderStageCreateInfo> stages, const std::string& rest) {
  std::string shaders;
  uint64_t request = 0;
  for (const VkPipelineShaderStageCreateInfo& stage : stages) {
    const uint64_t module = numberOf(stage.module);
    const std::string name = recordsOf(Kind::Name, module);
    if (const size_t at = name.find(protocol::kWantedShader); at != std::string::npos) {
      request = std::strtoull(name.c_str() + at + protocol::kWantedShader.size(), nullptr, 10);
    }
    shaders += recordsOf(Kind::Shader, module);
    shaders += recordOf(Kind::Name, module, pipeline_file::Name{name.size(), name.data()});
  }
  if (request == 0) return;
  const std::string path = settings().pipelineFolder + "/" + std::to_string(request) + ".pipeline";
  if (!(std::ofstream(path, std::ios::binary) << device_ << shaders << rest << std::flush)) {
    tellProblem("cannot write " + path);
  }
}

}  // namespace framescope::layer
