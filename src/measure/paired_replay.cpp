#include "measure/paired_replay.hpp"

#include <algorithm>
#include <cmath>

#include "base/interrupt.hpp"
#include "measure/batches.hpp"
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
  return timesOf(prepared_->run());
}

std::vector<RunTimes> Contender::runAll(frame::Backend& backend, std::span<Contender* const> schedule) {
  std::vector<RunTimes> times;
  std::vector<frame::PreparedFrame*> frames;
  for (Contender* each : schedule) frames.push_back(each->prepared_.get());
  if (std::ranges::all_of(schedule, [](const Contender* each) { return each->lastMs_ < kBatchMs; })) {
    throwIfInterrupted();
    try {
      for (const frame::TimeSample& sample : backend.runAll(frames))
        times.push_back(schedule[times.size()]->timesOf(sample));
      return times;
    } catch (const frame::ReplayTimeout&) {
      // One at a time shows which it was.
    }
  }
  for (Contender* each : schedule) times.push_back(each->run());
  return times;
}

RunTimes Contender::timesOf(const frame::TimeSample& sample) {
  RunTimes times;
  lastMs_ = sample.totalMs.value_or(kBatchMs);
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

void PairedRuns::sampleTogether(frame::Backend& backend, std::vector<PairedRuns*> all, size_t rounds,
                                std::mt19937& random) {
  // Null stands for the baseline.
  std::vector<PairedRuns*> order;
  for (size_t round = 0; round < rounds; ++round) {
    // std::shuffle differs between libraries, and a seed should not.
    for (size_t left = all.size(); left > 1; --left) std::swap(all[left - 1], all[random() % left]);
    const auto middle = all.begin() + static_cast<ptrdiff_t>((all.size() + random() % 2) / 2);
    order.insert(order.end(), all.begin(), middle);
    order.push_back(nullptr);
    order.insert(order.end(), middle, all.end());
  }
  std::vector<Contender*> schedule;
  schedule.reserve(order.size());
  for (PairedRuns* each : order) schedule.push_back(each ? &each->variant_ : &all[0]->baseline_);
  std::vector<RunTimes> times = Contender::runAll(backend, schedule);
  for (size_t first = 0; first < order.size(); first += all.size() + 1) {
    size_t baseline = first;
    while (order[baseline]) ++baseline;
    for (size_t run = first; run <= first + all.size(); ++run) {
      if (order[run]) order[run]->runs_.emplace_back(times[baseline], std::move(times[run]));
    }
  }
}

size_t PairedRuns::roundsAtOnce(std::span<PairedRuns* const> all) {
  double ms = all[0]->baseline_.lastMs();
  for (const PairedRuns* each : all) ms += each->variant_.lastMs();
  return roundsInBatch(ms);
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
