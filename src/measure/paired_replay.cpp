#include "measure/paired_replay.hpp"

#include <algorithm>
#include <cmath>

#include "base/interrupt.hpp"
#include "stats/clock.hpp"
#include "stats/sampling.hpp"

namespace framescope::measure {
namespace {

constexpr size_t kTimestampsForResolution = 200;
/// Chromium's, without cross-origin isolation.
constexpr double kWallClockStepMs = 0.1;

uint32_t timesRun(const frame::Repeats& repeats, EventId event) {
  const auto found = repeats.find(event);
  return found == repeats.end() ? 1 : found->second;
}

}  // namespace

Contender::Contender(std::unique_ptr<frame::PreparedFrame> prepared, frame::TimingForm form)
    : prepared_(std::move(prepared)), form_(std::move(form)), stepMs_(form_.stamping ? 0 : kWallClockStepMs) {
  const std::vector<frame::Span>& spans = prepared_->spans();
  for (size_t position = 0; position < spans.size(); ++position) positions_[spans[position].event] = position;
  positions_[0] = spans.size();
  // Drivers compile shaders on first use.
  run();
  totals_.clear();
}

RunTimes Contender::run() {
  throwIfInterrupted();
  stuck_ = true;
  RunTimes times;
  const frame::TimeSample sample = prepared_->run();
  for (size_t position = 0; position < sample.intervals.size(); ++position) {
    const auto& interval = sample.intervals[position];
    times.push_back(interval ? interval->ms / timesRun(form_.repeats, prepared_->spans()[position].event) : -1);
  }
  times.push_back(sample.totalMs.value_or(-1));
  if (form_.stamping && timestampsNs_.size() < kTimestampsForResolution) {
    std::ranges::copy(sample.timestampsNs, std::back_inserter(timestampsNs_));
    stepMs_ = stats::clockStep(timestampsNs_) / 1e6;
  }
  stuck_ = false;
  totals_.push_back(times.back());
  return times;
}

std::optional<size_t> Contender::positionOf(EventId event) const {
  const auto found = positions_.find(event);
  return found == positions_.end() ? std::nullopt : std::optional(found->second);
}

double Contender::resolutionMs(EventId event) const { return std::max(stepMs_, 1e-6) / timesRun(form_.repeats, event); }

void PairedRuns::sample(std::mt19937& random) {
  const bool baselineFirst = random() % 2 == 0;
  RunTimes first = (baselineFirst ? baseline_ : variant_).run();
  RunTimes second = (baselineFirst ? variant_ : baseline_).run();
  if (!baselineFirst) std::swap(first, second);
  runs_.emplace_back(std::move(first), std::move(second));
}

void PairedRuns::sampleBoth(PairedRuns& one, PairedRuns& other, std::mt19937& random) {
  const bool oneFirst = random() % 2 == 0;
  PairedRuns &first = oneFirst ? one : other, &second = oneFirst ? other : one;
  RunTimes before = first.variant_.run();
  const RunTimes between = first.baseline_.run();
  second.runs_.emplace_back(between, second.variant_.run());
  first.runs_.emplace_back(between, std::move(before));
}

stats::Pairs PairedRuns::pairs(EventId inBaseline, EventId inVariant) const {
  stats::Pairs pairs{.resolution = baseline_.resolutionMs(inBaseline)};
  const auto left = baseline_.positionOf(inBaseline), right = variant_.positionOf(inVariant);
  if (!left || !right) return pairs;
  for (const auto& [baseline, variant] : runs_) {
    if (baseline[*left] >= 0 && variant[*right] >= 0) pairs.add(baseline[*left], variant[*right]);
  }
  return pairs;
}

stats::Pairs PairedRuns::sums(std::span<const EventId> events) const {
  stats::Pairs total{std::vector<double>(size()), std::vector<double>(size())};
  for (const EventId event : events) {
    const auto left = baseline_.positionOf(event), right = variant_.positionOf(event);
    if (!left || !right) return {};
    total.resolution = std::max(total.resolution, baseline_.resolutionMs(event));
    for (size_t run = 0; run < size(); ++run) {
      const float baseline = runs_[run].first[*left], variant = runs_[run].second[*right];
      if (baseline < 0 || variant < 0) continue;
      total.baseline[run] += baseline;
      total.variant[run] += variant;
    }
  }
  return total;
}

}  // namespace framescope::measure
