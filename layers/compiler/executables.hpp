#pragma once

#include <nlohmann/json.hpp>

#include "compiler/device.hpp"

// What a driver tells, as JSON in the driver's own words.
namespace framescope::compiler {

nlohmann::json describe(const Gpu& gpu);
nlohmann::json describeExecutables(const Device& device, VkPipeline pipeline);

}  // namespace framescope::compiler
