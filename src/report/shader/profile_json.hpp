#pragma once

#include "base/json_fwd.hpp"
#include "measure/shader/revision.hpp"
#include "measure/shader/shader_profile.hpp"

namespace framescope::report {

Json shaderProfileJson(const webgpu::Model& model, const measure::ShaderProfile& profile);
Json revisionJson(const webgpu::Model& model, const measure::Revision& revision, const measure::RevisionResult& result);

}  // namespace framescope::report
