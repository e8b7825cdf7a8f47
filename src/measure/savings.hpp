#pragma once

#include <functional>

#include "measure/analysis.hpp"

// What an analysis comes to in milliseconds.
namespace framescope::measure {

/// What a cell's ratio comes to for these events' measured time. The interval allows for the doubt in both.
std::optional<stats::Interval> savedMs(const Timing& timing, const Cell& cell, std::span<const EventId> events);

/// Draws and dispatches, costliest first.
std::vector<const frame::Event*> costliestWork(const frame::Model& model, const Timing& timing);

/// Whether a draw or dispatch takes enough of one frame to be worth a developer's time.
bool isHot(const frame::Model& model, const Timing& timing, const frame::Event& event);

/// The draws or dispatches of one pipeline, in one frame.
struct PipelineCost {
  const frame::Event* costliest = nullptr;
  size_t count = 0;
  double ms = 0;
};

/// Of the work that `counts`, or of all; the costliest first.
std::vector<PipelineCost> costsByPipeline(const frame::Model& model, const Timing& timing,
                                          const std::function<bool(const frame::Event&)>& counts = {});

/// Fragments for each pixel that the draw touches.
std::optional<double> overdrawOf(const frame::DrawCounters& counters);

}  // namespace framescope::measure
