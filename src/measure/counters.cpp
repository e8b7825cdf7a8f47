#include "measure/counters.hpp"

#include <algorithm>

#include "base/units.hpp"

namespace framescope::measure {
namespace {

/// Each draw runs twice, in a pass of its own, and once with atomics that all its fragments contend for.
constexpr double kWorkOfCounting = 20;

}  // namespace

std::map<EventId, webgpu::DrawCounters> countAllDraws(Session& session, const webgpu::Model& model,
                                                      const Timing& timing, const Deadline& deadline,
                                                      std::vector<std::string>& notes) {
  std::vector<EventId> draws;
  for (const frame::Event& event : model.events()) {
    if (event.kind == frame::EventKind::Draw) draws.push_back(event.id);
  }
  std::ranges::stable_sort(draws, std::greater(), [&](EventId id) { return medianMs(timing, id); });
  std::map<EventId, webgpu::DrawCounters> counters;
  try {
    for (std::span<const EventId> left = draws; !left.empty() && (counters.empty() || !deadline.passed());) {
      const size_t count = std::min(left.size(), webgpu::kMostCountedDraws);
      webgpu::DrawCounting counting = webgpu::countDraws(model.stream(), left.first(count));
      counters.merge(counting.decode(session.prepare(std::move(counting.stream), kWorkOfCounting).run()));
      left = left.subspan(count);
    }
    if (counters.size() < draws.size())
      notes.push_back(fmt::format("There was time to count only the {} costliest draws. Raise --budget.",
                                  countText(counters.size())));
  } catch (const ReplayTimeout& error) {
    notes.push_back(fmt::format("The frame that counts fragments was given up: {}.", error.what()));
  } catch (const ReplayError& error) {
    notes.push_back(fmt::format("The GPU refused the frame that counts fragments: {}", error.what()));
  }
  if (std::ranges::any_of(counters, [](const auto& entry) { return !entry.second.samplesPassed; })) {
    notes.emplace_back("Samples passed are not counted: this adapter's occlusion queries only tell none from some.");
  }
  return counters;
}

}  // namespace framescope::measure
