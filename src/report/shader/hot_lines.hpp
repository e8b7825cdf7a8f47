#pragma once

#include <span>
#include <vector>

#include "frame/shader_profile.hpp"
#include "report/findings.hpp"
#include "webgpu/model/model.hpp"

// What `profile` says of its shaders.
namespace framescope::report {

/// Adds the costliest line of each stage that is a notable part of its event: to that event's first finding, or else as
/// a finding of its own, after those that were measured.
void addHotLines(std::vector<Finding>& findings, const webgpu::Model& model, const measure::Timing& timing,
                 std::span<const frame::ShaderProfile> profiles);

}  // namespace framescope::report
