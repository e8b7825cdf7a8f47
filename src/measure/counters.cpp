#include "measure/counters.hpp"

#include <algorithm>

#include "base/units.hpp"

namespace framescope::measure {

std::map<EventId, frame::DrawCounters> countAllDraws(frame::Backend& backend, const frame::Model& model,
                                                     const Timing& timing, const Deadline& deadline,
                                                     std::vector<std::string>& notes) {
  std::vector<EventId> draws = model.draws();
  std::ranges::stable_sort(draws, std::greater(), [&](EventId id) { return medianMs(timing, id); });
  std::map<EventId, frame::DrawCounters> counters;
  try {
    for (std::span<const EventId> left = draws; !left.empty() && (counters.empty() || !deadline.passed());)
      counters.merge(backend.countNextDraws(model, left));
    if (counters.size() < draws.size())
      notes.push_back(fmt::format("There was time to count only the {} costliest draws. Raise --budget.",
                                  countText(counters.size())));
  } catch (const frame::ReplayTimeout& error) {
    notes.push_back(fmt::format("The frame that counts fragments was given up: {}.", error.what()));
  } catch (const frame::ReplayError& error) {
    notes.push_back(fmt::format("The GPU refused the frame that counts fragments: {}", error.what()));
  }
  if (std::ranges::any_of(counters, [](const auto& entry) { return !entry.second.samplesPassed; })) {
    notes.emplace_back("Samples passed are not counted: this adapter's occlusion queries only tell none from some.");
  }
  return counters;
}

}  // namespace framescope::measure
