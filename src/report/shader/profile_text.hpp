#pragma once

#include <string>

#include "frame/model.hpp"
#include "frame/shader_profile.hpp"

namespace framescope::report {

enum class ShaderView { Summary, Source, Line, Function, Stack, Block, Branch };
enum class ShaderMetric { Percent, Cost, Milliseconds };

std::string shaderProfileText(const frame::Model& model, const frame::ShaderProfile& profile, ShaderView view,
                              ShaderMetric metric);
std::string revisionText(const frame::Model& model, const frame::Revision& revision,
                         const frame::RevisionResult& result);

}  // namespace framescope::report
