#pragma once

#include <string>

#include "base/json_fwd.hpp"
#include "measure/comparison.hpp"
#include "webgpu/model/open_capture.hpp"

namespace framescope::report {

/// B against A: the frame's ratio at the top, then counts, memory, the picture and every event.
Json comparisonJson(const webgpu::OpenCapture& a, const webgpu::OpenCapture& b, const measure::Comparison& comparison);
/// Only what differs.
std::string comparisonText(const webgpu::OpenCapture& a, const webgpu::OpenCapture& b,
                           const measure::Comparison& comparison);

}  // namespace framescope::report
