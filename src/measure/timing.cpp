#include "measure/timing.hpp"

#include <algorithm>
#include <functional>

#include "base/units.hpp"
#include "measure/event_samples.hpp"
#include "stats/clock.hpp"

namespace framescope::measure {
namespace {

using frame::Stamping;

constexpr uint32_t kFewestRepeats = 12;
constexpr uint32_t kMostRepeats = 60;
constexpr double kSamplingSeconds = 3;
constexpr double kWarmUpSeconds = 0.2;
constexpr size_t kTimestampsForClockStep = 20'000;

/// Runs `round` until shaders are compiled and clocks have risen, then `round(true)` for each repeat.
uint32_t sampleRounds(const frame::Backend& backend, const TimingOptions& options, Progress& progress,
                      const std::function<void(bool keep)>& round) {
  progress.update("warming up");
  round(false);
  for (const Deadline warmUp = backend.deadline(kWarmUpSeconds); !warmUp.passed();) round(false);
  const Deadline sampling = backend.deadline(kSamplingSeconds);
  const auto wanted = [&](uint32_t done) {
    if (options.repeats > 0) return done < options.repeats;
    if (options.mostSeconds && done >= stats::kLeastCount && sampling.elapsed() > *options.mostSeconds) return false;
    return done < kFewestRepeats || (done < kMostRepeats && !sampling.passed());
  };
  uint32_t done = 0;
  for (; wanted(done); ++done) {
    progress.update(fmt::format("repeat {}", done + 1));
    round(true);
  }
  return done;
}

std::optional<Stamping> chooseStamping(TimingMethod method, const frame::Backend& backend) {
  const browser::AdapterInfo& adapter = backend.adapter();
  const std::optional<Stamping> finest = backend.finestStamping();
  if (method == TimingMethod::Auto) return finest;
  if (method == TimingMethod::WallClock) return std::nullopt;
  if (!finest)
    throw browserError("{} has no timestamp queries. Use --timestamps none for wall-clock time", adapter.name());
  if (method == TimingMethod::InsidePasses && finest != Stamping::InsidePasses) {
    throw browserError("{} has no timestamps inside passes. Use --timestamps split", adapter.name());
  }
  return method == TimingMethod::InsidePasses ? Stamping::InsidePasses : Stamping::SplitPasses;
}

void timeByWallClock(frame::Backend& backend, const frame::Model& model, const TimingOptions& options,
                     Progress& progress, Timing& timing) {
  const std::string reason =
      backend.finestStamping() ? "timestamp queries were turned off" : "the adapter has no timestamp queries";
  const auto replay = backend.prepare(model, {});
  std::vector<double> samples;
  timing.repeats = sampleRounds(backend, options, progress, [&](bool keep) {
    const double ms = replay->run().totalMs.value_or(0);
    if (keep) samples.push_back(ms);
  });
  timing.frameMs = stats::estimate(samples);
  for (const frame::Event& event : model.events()) timing.events[event.id].unmeasured = reason;
  timing.notes.push_back("No event is timed, since " + reason +
                         ". The frame's time is wall-clock time, from its first submit until the GPU was done, and "
                         "includes the browser's own work.");
}

/// Passes and copies in one replay, and draws and dispatches in another, so that the many timestamps of the second do
/// not slow the passes of the first. The two take turns, so that both see the same machine.
class TwoLevels {
 public:
  TwoLevels(frame::Backend& backend, const frame::Model& model, Stamping stamping, const RepeatPlan& plan)
      : backend_(backend),
        passes_(backend.prepare(model, {Stamping::Passes, plan.passes})),
        work_(backend.prepare(model, {stamping, plan.work})) {}

  uint32_t sample(const TimingOptions& options, Progress& progress) {
    return sampleRounds(backend_, options, progress, [&](bool keep) {
      const frame::TimeSample outer = passes_->run(),
                              inner = work_->spans().empty() ? frame::TimeSample{} : work_->run();
      if (!keep) return;
      samples.addRound();
      betweenSubmitsMs.push_back(outer.betweenSubmitsMs);
      samples.add(passes_->spans(), outer);
      samples.add(work_->spans(), inner);
      for (const frame::TimeSample* each : {&outer, &inner}) {
        if (timestampsNs.size() < kTimestampsForClockStep)
          std::ranges::copy(each->timestampsNs, std::back_inserter(timestampsNs));
      }
    });
  }

  EventSamples samples;
  std::vector<double> betweenSubmitsMs;
  std::vector<uint64_t> timestampsNs;

 private:
  const frame::Backend& backend_;
  std::unique_ptr<frame::PreparedFrame> passes_;
  std::unique_ptr<frame::PreparedFrame> work_;
};

void noteWaitsBetweenSubmits(const frame::Model& model, const std::vector<double>& samples, Timing& timing) {
  constexpr double kShareWorthANote = 0.25;
  const size_t submits = model.submits();
  if (submits <= model.framesOrOne() || !timing.frameMs) return;
  const stats::Estimate waits = stats::estimate(samples);
  timing.betweenSubmitsMs = waits;
  if (waits.median < kShareWorthANote * timing.frameMs->median) return;
  timing.notes.push_back(
      fmt::format("Not counted: {} ms between the {}, in which the GPU took uploads or waited for the browser. Fewer "
                  "submits shorten that.",
                  msText(waits.median), counted(submits, "submit")));
}

void markRoughWork(const frame::Model& model, Timing& timing) {
  const bool split = timing.method == TimingMethod::SplitPasses;
  std::map<EventId, size_t> workInPass;
  for (const frame::Event& event : model.events()) workInPass[event.pass] += event.isWork() ? 1 : 0;
  size_t count = 0;
  for (const frame::Event& event : model.events()) {
    EventTiming& time = timing.events.at(event.id);
    time.rough = event.isWork() && (split || workInPass[event.pass] > 1) && time.ms &&
                 time.ms->median * time.repeated < frame::kLeastOwnMs;
    count += time.rough ? 1 : 0;
  }
  if (count == 0) return;
  timing.notes.push_back(fmt::format("Times under {} ms are rough ({} here): {}", frame::kLeastOwnMs, countText(count),
                                     split ? "much of each is its pass's fixed cost."
                                           : "draws overlap on a real GPU, so a short one can hide behind the one "
                                             "before. --timestamps split runs each alone."));
}

}  // namespace

Timing timeEvents(frame::Backend& backend, const frame::Model& model, const TimingOptions& options,
                  Progress& progress) {
  Timing timing{.adapter = backend.adapter()};
  progress.stage("Timing");
  const std::optional<Stamping> stamping = chooseStamping(options.method, backend);
  if (!stamping) {
    timeByWallClock(backend, model, options, progress, timing);
    return timing;
  }
  timing.method = stamping == Stamping::InsidePasses ? TimingMethod::InsidePasses : TimingMethod::SplitPasses;
  if (stamping == Stamping::SplitPasses) {
    timing.notes.emplace_back(
        "Each draw is timed in a pass of its own, so its time includes loading and storing the attachments. On a tiled "
        "GPU that can be most of it.");
  }
  TwoLevels plain(backend, model, *stamping, {});
  timing.repeats = plain.sample(options, progress);
  timing.clockStepNs = stats::clockStep(plain.timestampsNs);
  const double stepMs = timing.clockStepNs / 1e6;

  const RepeatPlan plan = planRepeats(model, plain.samples, stepMs);
  if (!plan.empty()) {
    progress.stage("Timing short events");
    TwoLevels repeated(backend, model, *stamping, plan);
    repeated.sample({.repeats = timing.repeats}, progress);
    plain.samples.takeRepeated(repeated.samples, plan);
    timing.notes.push_back(fmt::format(
        "The GPU's clock ticks every {} ms, so {} ran many times. Repeats find warm caches, and may read low.",
        msText(stepMs), counted(plan.passes.size() + plan.work.size(), "short event")));
  }
  summarise(model, plain.samples, stepMs, timing);
  noteWaitsBetweenSubmits(model, plain.betweenSubmitsMs, timing);
  if (!timing.adapter.software) markRoughWork(model, timing);
  return timing;
}

double secondsForReplays(const Timing& timing, double replays, double least, double most) {
  return std::clamp(replays * timing.frameMs.value_or(stats::Estimate{}).median / 1000, least, most);
}

double oneFrameMs(const frame::Model& model, const Timing& timing) {
  return timing.frameMs.value_or(stats::Estimate{}).median / model.framesOrOne();
}

double shareOfFrame(const frame::Model& model, const Timing& timing, double ms) {
  const double frameMs = oneFrameMs(model, timing);
  return frameMs > 0 ? std::min(1.0, ms / frameMs) : 0;
}

double medianMs(const Timing& timing, EventId event) {
  const auto found = timing.events.find(event);
  return found == timing.events.end() ? 0 : found->second.ms.value_or(stats::Estimate{}).median;
}

}  // namespace framescope::measure
