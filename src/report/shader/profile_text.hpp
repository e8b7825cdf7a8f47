#pragma once

#include <string>

#include "measure/shader/revision.hpp"
#include "measure/shader/shader_profile.hpp"

namespace framescope::report {

enum class ShaderView { Summary, Source, Line, Function, Stack, Block, Branch };
enum class ShaderMetric { Percent, Cost, Milliseconds };

std::string shaderProfileText(const webgpu::Model& model, const measure::ShaderProfile& profile, ShaderView view,
                              ShaderMetric metric);
std::string revisionText(const webgpu::Model& model, const measure::Revision& revision,
                         const measure::RevisionResult& result);

}  // namespace framescope::report
