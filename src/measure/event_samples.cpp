#include "measure/event_samples.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "stats/clock.hpp"

namespace framescope::measure {
namespace {

using frame::Event;
using frame::EventKind;
using Series = EventSamples::Series;
using Interval = frame::TimeSample::Interval;

/// An event of fewer ticks is repeated until it should take twice as many.
constexpr double kEnoughTicks = 8;
constexpr uint32_t kMostTimesInARow = 512;
constexpr double kMostRepeatedCalls = 200'000;
constexpr double kMostBytesPutBack = 1 << 30;

std::vector<double> valuesOf(const Series& series, double Interval::*field) {
  std::vector<double> values;
  for (const auto& round : series.rounds) {
    if (round) values.push_back(*round.*field);
  }
  return values;
}

/// Scales the counts down until the repeated stream is of a size that replays quickly.
void limitCalls(const frame::Model& model, frame::Repeats& repeats) {
  double calls = 0, bytes = 1;
  std::unordered_map<EventId, double> bytesEach;
  for (const auto& [id, count] : repeats) {
    const Event& event = model.event(id);
    calls += static_cast<double>(count) * (event.end - event.call + 1);
    bytes += count * (bytesEach[id] = static_cast<double>(model.bytesPutBack(event)));
  }
  for (auto& [id, count] : repeats) {
    const double byBytes = bytesEach[id] > 0 ? kMostBytesPutBack / bytes : 1;
    count = static_cast<uint32_t>(count * std::min({1.0, kMostRepeatedCalls / calls, byBytes}));
  }
  std::erase_if(repeats, [](const auto& entry) { return entry.second < 2; });
}

class Summariser {
 public:
  Summariser(const frame::Model& model, const EventSamples& samples, double stepMs)
      : model_(model), samples_(samples), stepMs_(stepMs) {}

  void run(Timing& timing) {
    const std::vector<double> outside = slownessOfRounds(false), inside = slownessOfRounds(true);
    // Backwards, so that a group's children are done before it.
    for (auto event = model_.events().rbegin(); event != model_.events().rend(); ++event) {
      const Series* series = samples_.find(event->id);
      if (event->kind == EventKind::Group && children_.contains(event->id)) {
        series = &(groups_[event->id] = joined(children_[event->id]));
      }
      timing.events[event->id] = series ? timingOf(*series, event->pass ? inside : outside)
                                        : EventTiming{.unmeasured = "it holds no GPU work"};
      if (series) children_[event->parent].push_back(series);
    }
    for (const Event& event : model_.events()) placeInPass(event, timing);
    if (children_.contains(0)) timing.frameMs = timingOf(joined(children_[0]), outside).ms;
  }

 private:
  /// How long each round's replay of the passes, or of the work in them, took over what it usually takes.
  std::vector<double> slownessOfRounds(bool ofWork) const {
    std::vector<double> taken(samples_.rounds()), usual(samples_.rounds());
    for (const Event& event : model_.events()) {
      const Series* series = event.isWork() == ofWork ? samples_.find(event.id) : nullptr;
      const auto values = series && series->repeated == 1 ? valuesOf(*series, &Interval::ms) : std::vector<double>{};
      const double median = values.empty() ? 0 : stats::estimate(values).median;
      for (size_t round = 0; round < taken.size() && median > 0; ++round) {
        taken[round] += series->rounds[round].value_or(Interval{}).ms;
        usual[round] += series->rounds[round] ? median : 0;
      }
    }
    for (size_t round = 0; round < taken.size(); ++round)
      taken[round] = taken[round] > 0 ? taken[round] / usual[round] : 1;
    return taken;
  }

  /// Two events' own medians may come from rounds of different speeds. This is the time in a round of median speed.
  static double pairedMedian(const Series& series, const std::vector<double>& slowness) {
    std::vector<double> evened;
    for (size_t round = 0; round < slowness.size(); ++round) {
      if (series.rounds[round]) evened.push_back(series.rounds[round]->ms / slowness[round]);
    }
    return stats::estimate(evened).median * stats::estimate(slowness).median;
  }

  /// From the first start to the last end; where that is too short for the clock, the sum.
  Series joined(const std::vector<const Series*>& parts) const {
    Series spans, sums{.repeated = kMostTimesInARow};
    for (const Series* part : parts) sums.repeated = std::min(sums.repeated, part->repeated);
    for (size_t round = 0; round < samples_.rounds(); ++round) {
      double start = INFINITY, end = 0, sum = 0;
      bool whole = true;
      for (const Series* part : parts) {
        whole &= part->rounds[round].has_value();
        const Interval interval = part->rounds[round].value_or(Interval{});
        start = std::min(start, interval.startMs);
        end = std::max(end, interval.startMs + interval.ms);
        sum += interval.ms;
      }
      spans.rounds.push_back(whole ? std::optional(Interval{start, end - start}) : std::nullopt);
      sums.rounds.push_back(whole ? std::optional(Interval{start, sum}) : std::nullopt);
    }
    const std::vector<double> lengths = valuesOf(spans, &Interval::ms);
    return !lengths.empty() && stats::estimate(lengths).median < kEnoughTicks * stepMs_ ? sums : spans;
  }

  EventTiming timingOf(const Series& series, const std::vector<double>& slowness) const {
    const std::vector<double> values = valuesOf(series, &Interval::ms);
    if (values.size() < stats::kLeastCount) return {.unmeasured = "the GPU gave too few valid timestamps for it"};
    stats::Estimate ms = stats::estimate(values);
    const double resolution = stepMs_ / series.repeated;
    const double start = stats::estimate(valuesOf(series, &Interval::startMs)).median;
    if (!stats::clockShows(values, resolution))
      return {.unmeasured = "it is too short for the GPU's clock", .startMs = start};
    // Repeats ran in rounds of their own. The interval stays that of the times as measured.
    if (series.repeated == 1) ms.median = std::clamp(pairedMedian(series, slowness), ms.low, ms.high);
    // Samples that all fall on the same tick agree by rounding, not by precision.
    ms.low = std::max(0.0, std::min(ms.low, ms.median - resolution));
    ms.high = std::max(ms.high, ms.median + resolution);
    return {.ms = ms, .startMs = start, .repeated = series.repeated};
  }

  /// Work was timed in another replay than its pass. It keeps its place relative to the pass's first work.
  void placeInPass(const Event& event, Timing& timing) {
    std::optional<double>& start = timing.events[event.id].startMs;
    if (!event.pass || !start) return;
    const double first = firstStarts_.try_emplace(event.pass, *start).first->second;
    start = timing.events[event.pass].startMs.value_or(0) + std::max(0.0, *start - first);
  }

  const frame::Model& model_;
  const EventSamples& samples_;
  double stepMs_;
  std::unordered_map<EventId, Series> groups_;
  std::unordered_map<EventId, std::vector<const Series*>> children_;
  std::unordered_map<EventId, double> firstStarts_;
};

}  // namespace

void EventSamples::add(const std::vector<frame::Span>& spans, const frame::TimeSample& sample) {
  for (size_t index = 0; index < spans.size(); ++index) {
    auto& rounds = series_[spans[index].event].rounds;
    rounds.resize(rounds_);
    rounds.back() = sample.intervals[index];
  }
}

void EventSamples::takeRepeated(const EventSamples& other, const RepeatPlan& plan) {
  for (const frame::Repeats* repeats : {&plan.passes, &plan.work}) {
    for (const auto& [event, count] : *repeats) {
      Series& series = series_.at(event);
      series.repeated = count;
      for (size_t round = 0; round < series.rounds.size(); ++round) {
        const auto& repeated = other.series_.at(event).rounds.at(round);
        auto& plain = series.rounds[round];
        plain = plain && repeated ? std::optional(Interval{plain->startMs, repeated->ms / count}) : std::nullopt;
      }
    }
  }
}

const Series* EventSamples::find(EventId event) const {
  const auto found = series_.find(event);
  return found == series_.end() ? nullptr : &found->second;
}

RepeatPlan planRepeats(const frame::Model& model, const EventSamples& samples, double stepMs) {
  RepeatPlan plan;
  for (const Event& event : model.events()) {
    const Series* series = samples.find(event.id);
    const std::vector<double> values = series ? valuesOf(*series, &Interval::ms) : std::vector<double>{};
    if (values.empty()) continue;
    const stats::Estimate ms = stats::estimate(values);
    if (ms.median >= kEnoughTicks * stepMs) continue;
    // A short event mostly reads as no ticks and sometimes as one, so the mean says more than the median.
    const double typical = ms.median > 0 ? ms.median : std::min(ms.mean, stepMs / 2);
    const double wanted = std::min<double>(kMostTimesInARow, 2 * kEnoughTicks * stepMs / typical);
    (event.isWork() ? plan.work : plan.passes)[event.id] = std::bit_ceil(static_cast<uint32_t>(std::ceil(wanted)));
  }
  limitCalls(model, plan.passes);
  limitCalls(model, plan.work);
  return plan;
}

void summarise(const frame::Model& model, const EventSamples& samples, double stepMs, Timing& timing) {
  Summariser(model, samples, stepMs).run(timing);
}

}  // namespace framescope::measure
