#pragma once

#include <optional>

#include "base/image.hpp"
#include "webgpu/model/open_capture.hpp"

// Contents that the capture itself holds, and that so need no GPU.
namespace framescope::webgpu {

/// What the page showed on its largest canvas.
std::optional<Image> recordedPicture(const OpenCapture& capture);

}  // namespace framescope::webgpu
