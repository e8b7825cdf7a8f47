#pragma once

#include "frame/open_capture.hpp"
#include "measure/timing.hpp"

namespace framescope::report {

/// As JSON text for a report to carry, what `view` would answer to the questions that need no GPU: the resources and
/// who uses them, and the state and shaders of the costliest events. Answers share the members that they have in
/// common.
std::string embeddedAnswers(const frame::OpenCapture& capture, const measure::Timing& timing);

}  // namespace framescope::report
