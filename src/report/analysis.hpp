#pragma once

#include <string>

#include "base/json_fwd.hpp"
#include "measure/analysis.hpp"
#include "webgpu/model/model.hpp"

namespace framescope::report {

/// What a change does to the picture, or why that is not known. Empty if the frame has no picture.
std::string priceText(const std::optional<frame::PictureChange>& change, const std::string& unseen);

/// The sentence that marks an analysis which was cut short; else empty.
std::string partialText(const measure::Analysis& analysis);

/// What a cell's ratio comes to for these events' measured time. The interval allows for the doubt in both.
std::optional<stats::Interval> savedMs(const measure::Timing& timing, const measure::Cell& cell,
                                       std::span<const EventId> events);
/// Fragments for each pixel that the draw touches.
std::optional<double> overdrawOf(const frame::DrawCounters& counters);
/// Draws and dispatches, costliest first.
std::vector<const frame::Event*> costliestWork(const webgpu::Model& model, const measure::Timing& timing);

/// What `time` gives, with the experiments added. Only the `mostEvents` costliest draws get their cells.
Json analysisJson(const webgpu::Model& model, const measure::Timing& timing, const measure::Analysis& analysis,
                  size_t mostEvents = SIZE_MAX);
/// Notes on what was left out, and on noise.
std::vector<std::string> analysisNotes(const measure::Analysis& analysis);
/// Each experiment's saving beside its price, then the costliest draws by experiments.
std::string analysisTables(const webgpu::Model& model, const measure::Timing& timing, const measure::Analysis& analysis,
                           size_t mostRows);

}  // namespace framescope::report
