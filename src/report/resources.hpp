#pragma once

#include "base/json_fwd.hpp"
#include "webgpu/model/resource_uses.hpp"

namespace framescope::report {

/// Every buffer and texture, with how often the frame reads and writes it: `Resources` of web/viewer/answers.ts.
Json resourcesJson(const webgpu::Model& model, const webgpu::ResourceUses& uses);

/// The first `most` events that read the resource, and as many that write it.
Json resourceUsesJson(const webgpu::ResourceUses& uses, ObjectId resource, size_t most);

}  // namespace framescope::report
