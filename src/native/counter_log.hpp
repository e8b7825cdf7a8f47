#pragma once

#include <span>

#include "results/results.hpp"

namespace framescope::native {

/// What the layer's lines say of the driver and its counters, with an entry for each pass that lacks only its event.
results::DriverCounters readCounterLog(std::span<const std::string> lines, size_t passes);

}  // namespace framescope::native
