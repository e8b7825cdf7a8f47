#pragma once

#include "native/isa/machine_code.hpp"

namespace framescope::native {

/// Fills in the stage's statistics, figures and occupancy. `executable` is one of those in the driver's `answer`.
void readStatistics(Executable& stage, const Json& executable, const Json& answer);

}  // namespace framescope::native
