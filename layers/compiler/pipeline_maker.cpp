#include "compiler/pipeline_maker.hpp"

#include <map>
#include <span>

namespace framescope::compiler {
namespace {

using pipeline_file::Kind;

constexpr VkPipelineCreateFlags kKeepForShowing =
    VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR | VK_PIPELINE_CREATE_CAPTURE_INTERNAL_REPRESENTATIONS_BIT_KHR;

/// All that an archive points to is its own copy.
template <typename T>
std::span<T> editable(const T* items, size_t count) {
  return {const_cast<T*>(items), count};
}

class PipelineMaker {
 public:
  PipelineMaker(const Device& device, pipeline_file::Archive& archive) : device_(device), archive_(archive) {}

  MadePipeline make() {
    while (!result_.pipeline) {
      archive_.value(header_);
      makeNext();
    }
    return result_;
  }

 private:
  template <typename Info>
  Info read() {
    Info info{};
    archive_.record(info);
    return info;
  }

  template <typename Info, typename Handle>
  void create(Kind kind, VkResult (*function)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
              const Info& info) {
    Handle made = VK_NULL_HANDLE;
    check(function(device_.handle(), &info, nullptr, &made), "making a part of the pipeline");
    handles_[{kind, header_.handle}] = pipeline_file::numberOf(made);
  }

  template <typename Handle>
  void translate(Kind kind, Handle& handle) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    if (handle) handle = (Handle)handles_.at({kind, pipeline_file::numberOf(handle)});
  }

  void translate(VkPipelineShaderStageCreateInfo& stage) {
    translate(Kind::Shader, stage.module);
    // A size that Dawn chose for another GPU is left to this one.
    const auto* required = pipeline_file::findInChain<VkPipelineShaderStageRequiredSubgroupSizeCreateInfo>(
        stage.pNext, VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO);
    const auto& sizes = device_.gpu().subgroups;
    if (required && (required->requiredSubgroupSize < sizes.minSubgroupSize ||
                     required->requiredSubgroupSize > sizes.maxSubgroupSize)) {
      stage.pNext = required->pNext;
    }
  }

  template <typename Info, typename Function>
  void createPipeline(Function function, Info& info) {
    translate(Kind::Layout, info.layout);
    info.flags |= kKeepForShowing;
    check(function(device_.handle(), VK_NULL_HANDLE, 1, &info, nullptr, &result_.pipeline), "compiling the pipeline");
  }

  void makeNext() {
    switch (header_.kind) {
      case Kind::Shader:
        return create(Kind::Shader, FRAMESCOPE_VK(device_, CreateShaderModule), read<VkShaderModuleCreateInfo>());
      case Kind::Name: {
        const auto name = read<pipeline_file::Name>();
        result_.shaderNames.emplace_back(name.text, name.length);
        return;
      }
      case Kind::SetLayout:
        return create(Kind::SetLayout, FRAMESCOPE_VK(device_, CreateDescriptorSetLayout),
                      read<VkDescriptorSetLayoutCreateInfo>());
      case Kind::Layout: {
        const auto info = read<VkPipelineLayoutCreateInfo>();
        for (auto& set : editable(info.pSetLayouts, info.setLayoutCount)) translate(Kind::SetLayout, set);
        return create(Kind::Layout, FRAMESCOPE_VK(device_, CreatePipelineLayout), info);
      }
      case Kind::RenderPass:
        return create(Kind::RenderPass, FRAMESCOPE_VK(device_, CreateRenderPass), read<VkRenderPassCreateInfo>());
      case Kind::RenderPass2:
        return create(Kind::RenderPass, FRAMESCOPE_VK(device_, CreateRenderPass2), read<VkRenderPassCreateInfo2>());
      case Kind::Graphics: {
        auto info = read<VkGraphicsPipelineCreateInfo>();
        for (auto& stage : editable(info.pStages, info.stageCount)) translate(stage);
        translate(Kind::RenderPass, info.renderPass);
        return createPipeline(FRAMESCOPE_VK(device_, CreateGraphicsPipelines), info);
      }
      case Kind::Compute: {
        auto info = read<VkComputePipelineCreateInfo>();
        translate(info.stage);
        return createPipeline(FRAMESCOPE_VK(device_, CreateComputePipelines), info);
      }
      default:
        throw std::runtime_error("the pipeline's file is damaged");
    }
  }

  const Device& device_;
  pipeline_file::Archive& archive_;
  pipeline_file::RecordHeader header_;
  /// From Dawn's handles to ours.
  std::map<std::pair<Kind, uint64_t>, uint64_t> handles_;
  MadePipeline result_;
};

}  // namespace

MadePipeline makePipeline(const Device& device, pipeline_file::Archive& archive) {
  return PipelineMaker(device, archive).make();
}

}  // namespace framescope::compiler
