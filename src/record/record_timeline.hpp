#pragma once

#include "record/capture_page.hpp"
#include "timeline/recording.hpp"

namespace framescope::record {

/// Loads the page, waits until its start-up is over or until the trigger's moment, and watches it for so many seconds;
/// for longer if its frames are slow. Throws Error(BadInput) if it shows neither work nor an error.
timeline::Recording recordTimeline(browser::Browser& browser, const std::string& url, const Trigger& trigger,
                                   double seconds, Progress& progress);

}  // namespace framescope::record
