#pragma once

#include "base/terminal.hpp"
#include "frame/open_capture.hpp"

namespace framescope::query {

/// Replays the frame in a browser of its own, under the Vulkan layer. docs/counters.md gives the method.
results::DriverCounters takeDriverCounters(const frame::OpenCapture& capture, const browser::Options& options,
                                           Progress& progress);

}  // namespace framescope::query
