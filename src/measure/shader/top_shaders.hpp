#pragma once

#include "measure/shader/shader_profile.hpp"
#include "measure/timing.hpp"

namespace framescope::measure {

/// Profiles the costliest event of each of the `count` pipelines that take the most time, costliest first. Those
/// that take only a sliver of the frame are left out.
std::vector<ShaderProfile> profileTopShaders(Session& session, const frame::Model& model, const Timing& timing,
                                             std::string_view browserVersion, size_t count, Progress& progress);

}  // namespace framescope::measure
