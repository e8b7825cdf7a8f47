#pragma once

#include <string>
#include <vector>

#include "browser/tab.hpp"
#include "record/missing_work.hpp"

// Looks into a page from outside, for what no probe can see. What does not answer soon is left out.
namespace framescope::record {

/// The service and shared workers of these origins that hold a WebGPU device.
std::vector<PageSigns::Worker> webGpuWorkers(browser::Connection& connection, const std::vector<std::string>& origins);

/// As PageSigns::input, of the top document.
std::string awaitedInput(browser::Tab& tab);

}  // namespace framescope::record
