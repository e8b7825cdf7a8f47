#include "webgl/replay/timed_replay.hpp"

#include "stats/clock.hpp"
#include "webgl/replay/backend.hpp"
#include "webgl/rewrite/timers.hpp"

namespace framescope::webgl {
namespace {

class WallClockFrame final : public PreparedFrame {
 public:
  explicit WallClockFrame(Replay replay) : replay_(std::move(replay)) {}
  const std::vector<Span>& spans() const override { return none_; }
  TimeSample run() override {
    return {.totalMs = replay_.run([](const Bytes&) {})};
  }

 private:
  Replay replay_;
  std::vector<Span> none_;
};

class TimedFrame final : public PreparedFrame {
 public:
  TimedFrame(Session& session, TimedScene timed)
      : session_(session), spans_(std::move(timed.spans)), replay_(session.prepare(std::move(timed.scene))) {}

  const std::vector<Span>& spans() const override { return spans_; }

  Replay& replay() { return replay_; }

  TimeSample run() override {
    const std::vector<Bytes> reads = replay_.run();
    return sampleOfRead(reads.empty() ? nullptr : &reads.back());
  }

  TimeSample sampleOfRead(const Bytes* read) {
    std::optional<TimeSample> sample = read ? sampleFrom(spans_, *read) : std::nullopt;
    if (!sample) return {.intervals = std::vector<std::optional<TimeSample::Interval>>(spans_.size())};
    session_.totals.add(sample->totalMs.value_or(0));
    return std::move(*sample);
  }

 private:
  Session& session_;
  std::vector<Span> spans_;
  Replay replay_;
};

}  // namespace

std::unique_ptr<PreparedFrame> prepareAs(const TimingForm& form, Session& session, Scene scene, EventId only) {
  std::erase_if(scene.frame, [&](const Call& call) { return call.event > form.lastWork && isDraw(call.op); });
  if (!form.stamping) return std::make_unique<WallClockFrame>(session.prepare(std::move(scene)));
  return std::make_unique<TimedFrame>(session, addTimers(scene, *form.stamping, only));
}

InterleavedTimes timeInTurns(Session& session, std::vector<Scene> scenes, EventId draw, double budgetSeconds,
                             Progress& progress) {
  InterleavedTimes times;
  if (!session.hasTimers()) return times;
  progress.update("warming up");
  std::vector<std::pair<size_t, std::unique_ptr<PreparedFrame>>> frames;
  for (size_t index = 0; index < scenes.size(); ++index) {
    try {
      auto prepared = prepareAs({Stamping::InsidePasses}, session, std::move(scenes[index]), draw);
      prepared->run();
      frames.emplace_back(index, std::move(prepared));
    } catch (const ReplayError& error) {
      if (index == 0) throw;
      times.givenUp[index] = error.what();
    }
  }
  std::vector<uint64_t> timestamps{0};
  const Deadline deadline = session.deadline(budgetSeconds);
  for (size_t tried = 0; times.wantsMore(tried, deadline); ++tried) {
    progress.update(fmt::format("round {}", tried + 1));
    std::vector<double> round(scenes.size(), NAN);
    bool isWhole = true;
    for (const auto& [index, prepared] : frames) {
      const TimeSample sample = prepared->run();
      isWhole = isWhole && sample.totalMs;
      round[index] = sample.totalMs.value_or(NAN);
      if (sample.totalMs)
        timestamps.push_back(timestamps.back() + sample.timestampsNs.back() - sample.timestampsNs.front());
    }
    if (isWhole) times.rounds.push_back(std::move(round));
    std::ranges::reverse(frames);
  }
  times.clockStepMs = stats::clockStep(timestamps) / 1e6;
  return times;
}

std::unique_ptr<PreparedFrame> Backend::prepare(const frame::Model& model, const TimingForm& form) {
  return prepareAs(form, session_, Model::of(model).scene());
}

std::vector<TimeSample> Backend::runAll(std::span<PreparedFrame* const> schedule) {
  std::vector<Replay*> replays;
  for (PreparedFrame* frame : schedule) {
    auto* timed = dynamic_cast<TimedFrame*>(frame);
    // The wall clock needs the waits, and a frame with no timer has no read.
    if (!timed || timed->spans().empty()) return frame::Backend::runAll(schedule);
    replays.push_back(&timed->replay());
  }
  std::vector<TimeSample> samples;
  for (const Bytes& read : session_.runTogether(replays))
    samples.push_back(static_cast<TimedFrame*>(schedule[samples.size()])->sampleOfRead(&read));
  return samples;
}

std::unique_ptr<PreparedFrame> Backend::hold(const frame::Model& model) {
  return std::make_unique<WallClockFrame>(session_.holdOriginal(Model::of(model).scene()));
}

}  // namespace framescope::webgl
