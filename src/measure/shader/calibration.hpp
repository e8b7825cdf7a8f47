#pragma once

#include <string_view>

#include "base/terminal.hpp"
#include "measure/session.hpp"
#include "shader/wgsl/profile/operations.hpp"

namespace framescope::measure {

struct Calibration {
  enum class Origin { Measured, Cached, Noisy, Typical };

  /// Nanoseconds of the whole GPU for one operation in one lane. Typical weights are only proportions.
  shader::OperationMix weights;
  Origin origin = Origin::Typical;
};

/// Times microbenchmarks, unless the cache has weights for this adapter and browser and `fresh` is false.
Calibration calibrate(Session& session, std::string_view browserVersion, bool fresh, Progress& progress);

}  // namespace framescope::measure
