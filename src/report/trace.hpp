#pragma once

#include <string>

#include "base/json_fwd.hpp"

namespace framescope::report {

/// A timing's measured events as Chrome trace-event JSON, which Perfetto opens. Each slice's arguments hold the
/// measured median and interval, which count where a slice was shortened to fit its pass.
std::string renderTrace(const Json& timing);

}  // namespace framescope::report
