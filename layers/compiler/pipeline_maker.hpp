#pragma once

#include "compiler/device.hpp"

namespace framescope::compiler {

struct MadePipeline {
  VkPipeline pipeline = VK_NULL_HANDLE;
  std::vector<std::string> shaderNames;
};

/// Makes the objects of the archive's remaining records, of which the last is a pipeline.
MadePipeline makePipeline(const Device& device, pipeline_file::Archive& archive);

}  // namespace framescope::compiler
