#pragma once

#include "browser/options.hpp"
#include "webgpu/model/open_capture.hpp"

namespace framescope::measure {

/// The options for a browser that replays this capture. What a core device drew may be invalid in compatibility mode.
browser::Options optionsFor(const webgpu::OpenCapture& capture, browser::Options options);

}  // namespace framescope::measure
