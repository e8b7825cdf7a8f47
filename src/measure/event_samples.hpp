#pragma once

#include <unordered_map>

#include "measure/timing.hpp"

// From timestamps to each event's time. Nothing here needs a GPU.
namespace framescope::measure {

struct RepeatPlan {
  /// Passes and copies, and draws and dispatches.
  frame::Repeats passes;
  frame::Repeats work;

  bool empty() const { return passes.empty() && work.empty(); }
};

/// What the clock said of each event in each round of replays.
class EventSamples {
 public:
  struct Series {
    /// One for each round.
    std::vector<std::optional<frame::TimeSample::Interval>> rounds;
    uint32_t repeated = 1;
  };

  void addRound() { ++rounds_; }
  void add(const std::vector<frame::Span>& spans, const frame::TimeSample& sample);
  /// Replaces the times of the plan's events, but not their starts. `other` has as many rounds.
  void takeRepeated(const EventSamples& other, const RepeatPlan& plan);

  const Series* find(EventId event) const;
  size_t rounds() const { return rounds_; }

 private:
  std::unordered_map<EventId, Series> series_;
  size_t rounds_ = 0;
};

/// How often to repeat each event that lasts only a few ticks of the clock.
RepeatPlan planRepeats(const frame::Model& model, const EventSamples& samples, double stepMs);

/// Fills in the frame's and every event's time, or the reason why it has none.
void summarise(const frame::Model& model, const EventSamples& samples, double stepMs, Timing& timing);

}  // namespace framescope::measure
