#pragma once

#include "base/json_fwd.hpp"
#include "measure/timing.hpp"
#include "webgpu/model/open_capture.hpp"

namespace framescope::report {

/// What `view` would answer to the questions that need no GPU, for a report to carry: the resources and who uses them,
/// and the state and shaders of the costliest events. Answers share the members that they have in common.
Json embeddedAnswers(const webgpu::OpenCapture& capture, const measure::Timing& timing);

}  // namespace framescope::report
