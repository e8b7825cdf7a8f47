#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string_view>

#include "shader/operations.hpp"
#include "shader/wgsl/profile/counting_plan.hpp"

namespace framescope::wgsl {

using SamplingOf = std::function<Sampling(const Expr& call)>;

/// What one lane does in one execution of a site, leaving out the functions that it calls and constant expressions.
OperationMix operationsOf(const Site& site, const SamplingOf& samplingOf = {});

}  // namespace framescope::wgsl
