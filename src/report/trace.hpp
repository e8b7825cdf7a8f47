#pragma once

#include <string>

#include "results/results.hpp"

namespace framescope::report {

/// A timing's measured events as Chrome trace-event JSON, which Perfetto opens. Each slice's arguments hold the
/// measured median and interval, which count where a slice was shortened to fit its pass.
std::string renderTrace(const results::Timing& timing, const std::optional<results::PageTimeline>& page = {});

/// The same for a running page alone. Beside a timing it is a process of its own, since the two share no clock.
std::string renderTrace(const results::PageTimeline& page);

}  // namespace framescope::report
