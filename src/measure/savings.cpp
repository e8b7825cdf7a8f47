#include "measure/savings.hpp"

#include <algorithm>
#include <cmath>

namespace framescope::measure {

std::optional<stats::Interval> savedMs(const Timing& timing, const Cell& cell, std::span<const EventId> events) {
  stats::Interval ms;
  for (const EventId event : events) {
    const stats::Estimate time = timing.events.at(event).ms.value_or(stats::Estimate{});
    ms = {ms.value + time.median, ms.low + time.low, ms.high + time.high};
  }
  if (!cell.ratio || ms.value == 0) return std::nullopt;
  // Events are timed in another replay than the frame, and can add up to more than it.
  const double scale = timing.frameMs ? std::min(1.0, timing.frameMs->median / ms.value) : 1;
  ms = {ms.value * scale, ms.low * scale, ms.high * scale};
  const stats::Ratio& ratio = *cell.ratio;
  const double part = 1 - ratio.value, saved = part * ms.value;
  const double less = std::abs(part) * (part > 0 ? ms.value - ms.low : ms.high - ms.value),
               more = std::abs(part) * (part > 0 ? ms.high - ms.value : ms.value - ms.low);
  return stats::Interval{saved, saved - std::hypot(less, (ratio.high - ratio.value) * ms.value),
                         saved + std::hypot(more, (ratio.value - ratio.low) * ms.value)};
}

std::vector<PipelineCost> costsByPipeline(const frame::Model& model, const Timing& timing,
                                          const std::function<bool(const frame::Event&)>& counts) {
  std::vector<PipelineCost> costs;
  std::map<ObjectId, size_t> places;
  for (const frame::Event* event : costliestWork(model, timing)) {
    if (medianMs(timing, event->id) == 0 || (counts && !counts(*event))) continue;
    const auto [place, isNew] = places.try_emplace(model.pipeline(*event), costs.size());
    if (isNew) costs.push_back({event});
    ++costs[place->second].count;
    costs[place->second].ms += medianMs(timing, event->id);
  }
  const size_t frames = model.framesOrOne();
  for (PipelineCost& cost : costs) {
    cost.count = (cost.count + frames - 1) / frames;
    cost.ms = std::min(cost.ms / static_cast<double>(frames), oneFrameMs(model, timing));
  }
  std::ranges::stable_sort(costs, std::greater(), &PipelineCost::ms);
  return costs;
}

std::optional<double> overdrawOf(const frame::DrawCounters& counters) {
  if (!counters.fragments || !counters.pixels || *counters.pixels == 0) return std::nullopt;
  return static_cast<double>(*counters.fragments) / static_cast<double>(*counters.pixels);
}

std::vector<const frame::Event*> costliestWork(const frame::Model& model, const Timing& timing) {
  std::vector<const frame::Event*> work;
  for (const frame::Event& event : model.events()) {
    if (event.isWork()) work.push_back(&event);
  }
  std::ranges::stable_sort(work, std::greater(),
                           [&](const frame::Event* event) { return medianMs(timing, event->id); });
  return work;
}

bool isHot(const frame::Model& model, const Timing& timing, const frame::Event& event) {
  return event.isWork() && shareOfFrame(model, timing, medianMs(timing, event.id)) >= kHotShare;
}

}  // namespace framescope::measure
