#pragma once

#include <optional>

#include "base/image.hpp"
#include "webgpu/model/open_capture.hpp"

// Contents that the capture itself holds, and that so need no GPU.
namespace framescope::webgpu {

/// What the page showed on its largest canvas.
std::optional<Image> recordedPicture(const OpenCapture& capture);

/// A buffer's contents before the frame, with the uploads among the frame's first `calls` calls. These are its true
/// contents for as long as the GPU has not written it.
Bytes uploadedBytes(const Model& model, const Buffer& buffer, uint32_t calls);

}  // namespace framescope::webgpu
