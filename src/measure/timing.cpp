#include "measure/timing.hpp"

#include <algorithm>
#include <functional>

#include "base/units.hpp"
#include "measure/batches.hpp"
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

/// Runs so many rounds, keeps their samples or not, and gives the GPU's milliseconds for one.
using RunRounds = std::function<double(size_t count, bool keep)>;

/// Runs rounds until shaders are compiled and clocks have risen, and then one for each repeat.
uint32_t sampleRounds(const frame::Backend& backend, const TimingOptions& options, Progress& progress,
                      const RunRounds& run) {
  progress.update("warming up");
  double roundMs = run(1, false);
  for (const Deadline warmUp = backend.deadline(kWarmUpSeconds); !backend.adapter().software && !warmUp.passed();)
    roundMs = run(roundsInBatch(roundMs), false);
  const Deadline sampling = backend.deadline(kSamplingSeconds);
  const auto wanted = [&](uint32_t done) -> uint32_t {
    if (options.repeats > 0) return options.repeats - done;
    if (options.mostSeconds && done >= stats::kLeastCount && sampling.elapsed() > *options.mostSeconds) return 0;
    return (sampling.passed() ? std::max(done, kFewestRepeats) : kMostRepeats) - done;
  };
  uint32_t done = 0;
  while (const uint32_t count = std::min<size_t>(wanted(done), roundsInBatch(roundMs))) {
    progress.update(fmt::format("repeat {}", done + 1));
    roundMs = run(count, true);
    done += count;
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
  timing.repeats = sampleRounds(backend, options, progress, [&](size_t count, bool keep) {
    double ms = 0;
    for (; count > 0; --count) {
      ms = replay->run().totalMs.value_or(0);
      if (keep) samples.push_back(ms);
    }
    return ms;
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
    const size_t levels = work_->spans().empty() ? 1 : 2;
    return sampleRounds(backend_, options, progress, [&](size_t count, bool keep) {
      std::vector<frame::PreparedFrame*> schedule;
      for (size_t run = 0; run < levels * count; ++run) schedule.push_back((run % levels ? work_ : passes_).get());
      const std::vector<frame::TimeSample> taken = backend_.runAll(schedule);
      for (size_t run = 0; keep && run < taken.size(); run += levels)
        add(taken[run], levels == 2 ? taken[run + 1] : frame::TimeSample{});
      // With no time from the GPU, nothing says that the frame is short.
      return static_cast<double>(levels) * taken[taken.size() - levels].totalMs.value_or(kBatchMs);
    });
  }

  EventSamples samples;
  std::vector<double> betweenSubmitsMs;
  std::vector<uint64_t> timestampsNs;

 private:
  void add(const frame::TimeSample& outer, const frame::TimeSample& inner) {
    samples.addRound();
    betweenSubmitsMs.push_back(outer.betweenSubmitsMs);
    samples.add(passes_->spans(), outer);
    samples.add(work_->spans(), inner);
    for (const frame::TimeSample* each : {&outer, &inner}) {
      if (timestampsNs.size() < kTimestampsForClockStep)
        std::ranges::copy(each->timestampsNs, std::back_inserter(timestampsNs));
    }
  }

  frame::Backend& backend_;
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
                                             "before. `framescope time --timestamps split` runs each alone."));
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
