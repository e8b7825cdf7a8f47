#pragma once

#include "results/results.hpp"
#include "timeline/page.hpp"

namespace framescope::report {

/// Lanes for the frames, for each thread's flame chart, for the GPU and for compiles.
results::PageTimeline pageTimeline(const timeline::Page& page);

}  // namespace framescope::report
