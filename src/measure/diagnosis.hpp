#pragma once

#include "measure/analysis.hpp"

namespace framescope::measure {

/// All that is measured of a frame after its timing.
struct Diagnosis {
  /// The costliest first.
  std::vector<frame::ShaderProfile> shaders;
  /// Its `stopped` also tells of a stop among the shaders.
  Analysis analysis;
};

/// Profiles the `shaders` costliest shaders by line, and then gives the experiments so many seconds, which may be none.
Diagnosis diagnose(frame::Backend& backend, const frame::Model& model, const Timing& timing, size_t shaders,
                   double seconds, Progress& progress);

}  // namespace framescope::measure
