#pragma once

#include <set>

#include "webgpu/model/shader_uses.hpp"

namespace framescope::webgpu {

/// The render passes that clear targets of their own, other than a canvas, and read nothing that the frame changes.
/// `uploaded` are the resources that the page's uploads change. Empty if the whole frame is at rest.
std::set<EventId> passesWithFixedInputs(const Model& model, ShaderUses& shaders, const std::set<ObjectId>& uploaded);

}  // namespace framescope::webgpu
