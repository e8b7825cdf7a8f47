#pragma once

#include "measure/watch_summary.hpp"

namespace framescope::report {

/// The heading of the stream, and one line of it: the medians of some frames, of which there is at least one.
std::string watchHeading();
std::string watchLine(measure::WatchedFrames frames);

std::string watchSummaryText(const results::WatchRun& run);
std::string watchComparisonText(const results::WatchComparison& comparison);

}  // namespace framescope::report
