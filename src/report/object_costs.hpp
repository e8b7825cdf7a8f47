#pragma once

#include "measure/object_costs.hpp"
#include "results/results.hpp"

namespace framescope::report {

std::vector<results::SubjectTime> subjectsResult(const std::vector<measure::SubjectCost>& costs, measure::SummedBy by);

/// The costliest of each, with bars. Materials are left out where each is one object's.
std::string subjectsText(std::span<const results::SubjectTime> objects,
                         std::span<const results::SubjectTime> materials);

}  // namespace framescope::report
