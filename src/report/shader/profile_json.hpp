#pragma once

#include "base/json_fwd.hpp"
#include "frame/revision.hpp"
#include "frame/shader_profile.hpp"
#include "webgpu/model/model.hpp"

namespace framescope::report {

Json shaderProfileJson(const webgpu::Model& model, const frame::ShaderProfile& profile);
Json revisionJson(const webgpu::Model& model, const frame::Revision& revision, const frame::RevisionResult& result);

}  // namespace framescope::report
