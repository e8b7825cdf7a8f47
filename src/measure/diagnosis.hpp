#pragma once

#include "measure/analysis.hpp"
#include "measure/shader/shader_profile.hpp"

namespace framescope::measure {

/// All that is measured of a frame after its timing.
struct Diagnosis {
  /// The costliest first.
  std::vector<ShaderProfile> shaders;
  /// Its `stopped` also tells of a stop among the shaders.
  Analysis analysis;
};

/// Profiles the `shaders` costliest shaders by line, and then gives the experiments so many seconds, which may be none.
Diagnosis diagnose(Session& session, const webgpu::Model& model, const Timing& timing, std::string_view browserVersion,
                   size_t shaders, double seconds, Progress& progress);

}  // namespace framescope::measure
