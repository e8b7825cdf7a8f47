#pragma once

#include "base/json_fwd.hpp"
#include "frame/resource_uses.hpp"

namespace framescope::report {

/// Every buffer and texture, with how often the frame reads and writes it: `Resources` of web/viewer/answers.ts.
Json resourcesJson(const frame::Model& model, const frame::ResourceUses& uses);

/// The first `most` events that read the resource, and as many that write it.
Json resourceUsesJson(const frame::ResourceUses& uses, ObjectId resource, size_t most);

}  // namespace framescope::report
