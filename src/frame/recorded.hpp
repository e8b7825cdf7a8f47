#pragma once

#include <optional>

#include "base/image.hpp"
#include "frame/open_capture.hpp"

// Contents that the capture itself holds, and that so need no GPU.
namespace framescope::frame {

/// Throws Error(BadInput) if it does not fit.
void putBlob(Bytes& bytes, uint64_t offset, const Blob& blob);

/// What the page showed on its largest canvas.
std::optional<Image> recordedPicture(const OpenCapture& capture);

}  // namespace framescope::frame
