#pragma once

#include <string>

#include "base/json_fwd.hpp"
#include "measure/timing.hpp"
#include "webgpu/model/model.hpp"

namespace framescope::report {

Json timingJson(const webgpu::Model& model, const measure::Timing& timing);
/// The frame's time, and how and on what it was measured.
std::string timingHeadline(const webgpu::Model& model, const measure::Timing& timing);
/// Every event in order, as a tree.
std::string timingTree(const webgpu::Model& model, const measure::Timing& timing);
/// The costliest passes, and the costliest draws, dispatches and copies, with bars.
std::string timingRanking(const webgpu::Model& model, const measure::Timing& timing);

/// {count, gpuMs, wallMs}
Json replaysJson(const frame::ReplayTotals& totals);

}  // namespace framescope::report
