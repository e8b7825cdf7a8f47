#pragma once

#include <string>

#include "frame/revision.hpp"
#include "frame/shader_profile.hpp"
#include "webgpu/model/model.hpp"

namespace framescope::report {

enum class ShaderView { Summary, Source, Line, Function, Stack, Block, Branch };
enum class ShaderMetric { Percent, Cost, Milliseconds };

std::string shaderProfileText(const webgpu::Model& model, const frame::ShaderProfile& profile, ShaderView view,
                              ShaderMetric metric);
std::string revisionText(const webgpu::Model& model, const frame::Revision& revision,
                         const frame::RevisionResult& result);

}  // namespace framescope::report
