#pragma once

#include "measure/timing.hpp"
#include "results/results.hpp"

namespace framescope::report {

results::HowTimed howTimed(const measure::Timing& timing);
results::FrameTime frameTime(const measure::Timing& timing);
results::TimedEvent timedEvent(const frame::Model& model, const measure::Timing& timing, const frame::Event& event);
/// Of a timing that has no repeats, only the events.
results::Timing timingResult(const frame::Model& model, const measure::Timing& timing);
std::vector<results::PipelineTime> pipelinesResult(const frame::Model& model, const measure::Timing& timing);
results::Replays replaysResult(const frame::ReplayTotals& totals);

/// The frame's time, and how and on what it was measured.
std::string timingHeadline(const frame::Model& model, const measure::Timing& timing);
/// Every event in order, as a tree.
std::string timingTree(const frame::Model& model, const measure::Timing& timing);
/// The costliest passes, and the costliest draws, dispatches and copies, with bars.
std::string timingRanking(const frame::Model& model, const measure::Timing& timing);
/// The costliest pipelines, with bars. Empty unless some pipeline runs more than once.
std::string pipelinesText(std::span<const results::PipelineTime> pipelines);

}  // namespace framescope::report
