#pragma once

#include "browser/options.hpp"
#include "frame/open_capture.hpp"

namespace framescope::measure {

/// The options for a browser that replays this capture. What a core device drew may be invalid in compatibility mode.
browser::Options optionsFor(const frame::OpenCapture& capture, browser::Options options);

}  // namespace framescope::measure
