#pragma once

#include <string_view>

#include "webgpu/model/ids.hpp"

// Pipelines that run only our own shaders, and so have automatic layouts.
namespace framescope::webgpu {

inline ObjectId makeComputePipeline(Calls& calls, IdSource& ids, std::string_view code) {
  const ObjectId module = ids.make(calls, gpu::ShaderModule::New{.code = code});
  return ids.make(calls, gpu::ComputePipeline::New{.layout = "auto", .compute = {.module = module}});
}

/// Has the resources at bindings 0, 1 and so on.
inline ObjectId makeFirstGroup(Calls& calls, IdSource& ids, ObjectId pipeline, const Array& resources) {
  std::vector<gpu::BindGroupEntry::New> entries;
  for (const Value& resource : resources) entries.push_back({entries.size(), resource});
  const ObjectId layout = ids.make(calls, Op::getBindGroupLayout, pipeline, {0});
  return ids.make(calls, gpu::BindGroup::New{.layout = layout, .entries = entries});
}

}  // namespace framescope::webgpu
