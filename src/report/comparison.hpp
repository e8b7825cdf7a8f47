#pragma once

#include <string>

#include "frame/open_capture.hpp"
#include "measure/comparison.hpp"

namespace framescope::report {

/// B against A: the frame's ratio at the top, then counts, memory, the picture and every event.
results::Comparison comparisonResult(const frame::OpenCapture& a, const frame::OpenCapture& b,
                                     const measure::Comparison& comparison);
/// Only what differs.
std::string comparisonText(const frame::OpenCapture& a, const frame::OpenCapture& b,
                           const measure::Comparison& comparison);

}  // namespace framescope::report
