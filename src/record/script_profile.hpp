#pragma once

#include "base/json_fwd.hpp"
#include "timeline/recording.hpp"

namespace framescope::record {

/// From the DevTools protocol's Profile. `offsetMs` takes the browser's monotonic clock to the recording's. Samples
/// before `fromMs` are dropped, with the functions that only they were in.
timeline::Thread readProfile(const Json& profile, double offsetMs, double fromMs);

}  // namespace framescope::record
