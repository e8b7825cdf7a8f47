#include "webgpu/replay/timed_replay.hpp"

#include <algorithm>
#include <cstring>

#include "base/process.hpp"
#include "webgpu/replay/backend.hpp"
#include "webgpu/replay/ballast.hpp"
#include "webgpu/rewrite/empty_passes.hpp"
#include "webgpu/rewrite/repeat.hpp"

namespace framescope::webgpu {

namespace {

CallStream fitFor(const browser::AdapterInfo& adapter, CallStream stamped) {
  const bool metal = adapter.vendor == "apple" || (kSystem == System::MacOs && !adapter.software);
  return metal ? withWorkInEmptyPasses(std::move(stamped)) : std::move(stamped);
}

class WallClockReplay final : public PreparedFrame {
 public:
  explicit WallClockReplay(Replay replay) : replay_(std::move(replay)) {}
  const std::vector<Span>& spans() const override { return none_; }
  TimeSample run() override {
    return {.totalMs = replay_.run([](const Bytes&) {})};
  }

 private:
  Replay replay_;
  std::vector<Span> none_;
};

}  // namespace

std::optional<Stamping> finestStamping(const browser::AdapterInfo& adapter) {
  if (!adapter.hasFeature("timestamp-query")) return std::nullopt;
  return adapter.hasFeature("chromium-experimental-timestamp-query-inside-passes") ? Stamping::InsidePasses
                                                                                   : Stamping::SplitPasses;
}

TimedReplay::TimedReplay(Session& session, CallStream stream, Stamping stamping, double work)
    : TimedReplay(session, addTimestamps(std::move(stream), stamping), work) {}

TimedReplay::TimedReplay(Session& session, StampedStream stamped, double work)
    : rounds_(std::move(stamped.spans)),
      timestamps_(stamped.timestamps),
      replay_(session.prepare(fitFor(session.adapter(), std::move(stamped.stream)), work)),
      session_(session) {
  std::ranges::unique_copy(rounds_, std::back_inserter(spans_), {}, &Span::event);
}

TimeSample TimedReplay::run() {
  session_.ballast().makeUpForIdling();
  return sampleFrom(replay_.run());
}

TimeSample TimedReplay::sampleFrom(const std::vector<Bytes>& reads) {
  Bytes read;
  for (const Bytes& bytes : reads) read.insert(read.end(), bytes.begin(), bytes.end());
  if (timestamps_ == 0) return {};
  std::vector<uint64_t> ns(timestamps_);
  std::memcpy(ns.data(), &read.at(read.size() - ns.size() * sizeof(uint64_t)), ns.size() * sizeof(uint64_t));
  TimeSample sample = sampleOf(rounds_, std::move(ns));
  session_.noteTimedRun(sample.totalMs.value_or(0));
  return sample;
}

std::unique_ptr<PreparedFrame> prepareAs(const TimingForm& form, Session& session, CallStream stream) {
  std::erase_if(stream.frame, [&](const Call& call) {
    const auto kind = eventKindOf(call.op);
    return call.event > form.lastWork && (kind == EventKind::Draw || kind == EventKind::Dispatch);
  });
  if (!form.repeats.empty()) stream = repeatEvents(std::move(stream), form.repeats);
  if (!form.stamping) return std::make_unique<WallClockReplay>(session.prepare(std::move(stream)));
  return std::make_unique<TimedReplay>(session, std::move(stream), *form.stamping);
}

std::optional<Stamping> Backend::finestStamping() const { return webgpu::finestStamping(adapter()); }

std::unique_ptr<PreparedFrame> Backend::prepare(const frame::Model& model, const TimingForm& form) {
  return prepareAs(form, session_, model.stream());
}

std::vector<TimeSample> Backend::runAll(std::span<PreparedFrame* const> schedule) {
  std::vector<Replay*> replays;
  for (PreparedFrame* frame : schedule) {
    auto* timed = dynamic_cast<TimedReplay*>(frame);
    // The wall clock needs the waits.
    if (!timed) return frame::Backend::runAll(schedule);
    replays.push_back(&timed->replay());
  }
  // A real GPU idles between short replays, and more of them than this would let its clock fall.
  constexpr size_t kMostBetweenBallast = 12;
  const size_t atOnce = adapter().software ? replays.size() : kMostBetweenBallast;
  std::vector<TimeSample> samples;
  while (samples.size() < replays.size()) {
    session_.ballast().makeUpForIdling();
    const auto next = std::span(replays).subspan(samples.size(), std::min(atOnce, replays.size() - samples.size()));
    for (const std::vector<Bytes>& reads : session_.runTogether(next))
      samples.push_back(static_cast<TimedReplay*>(schedule[samples.size()])->sampleFrom(reads));
  }
  return samples;
}

std::unique_ptr<PreparedFrame> Backend::hold(const frame::Model& model) {
  return std::make_unique<WallClockReplay>(session_.holdOriginal(model.stream()));
}

}  // namespace framescope::webgpu
