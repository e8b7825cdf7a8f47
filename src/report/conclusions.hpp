#pragma once

#include "frame/shader_profile.hpp"
#include "report/findings.hpp"
#include "webgpu/model/open_capture.hpp"

namespace framescope::report {

/// Adds `shaders`, `findings` and, if experiments were run, `analysis` to the viewer's data. Gives the findings.
std::vector<Finding> addConclusions(Json& data, const webgpu::OpenCapture& capture, const measure::Timing& timing,
                                    const measure::Analysis& analysis, std::span<const frame::ShaderProfile> shaders);

}  // namespace framescope::report
