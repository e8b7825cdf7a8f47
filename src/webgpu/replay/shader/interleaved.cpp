#include "webgpu/replay/shader/interleaved.hpp"

#include <numeric>

#include "stats/clock.hpp"
#include "webgpu/replay/timed_replay.hpp"

namespace framescope::webgpu {
namespace {

/// Ready and warm, with a span for each of `order`.
TimedReplay warmReplay(Session& session, Rerun rerun, const std::vector<TimedProgram>& variants,
                       const std::vector<size_t>& order, Stamping stamping) {
  for (uint32_t run = 0; run < order.size(); ++run)
    rerun.run(variants[order[run]].program, {.tag = run + 1, .scissored = variants[order[run]].scissored});
  TimedReplay replay(session, rerun.take(), stamping, static_cast<double>(order.size()));
  replay.run();
  return replay;
}

}  // namespace

InterleavedTimes timeInterleaved(Session& session, Rerun rerun, const std::vector<TimedProgram>& variants,
                                 double budgetSeconds, Progress& progress) {
  const std::optional<Stamping> stamping = finestStamping(session.adapter());
  if (!stamping) return {};
  InterleavedTimes times;
  std::vector<size_t> order(variants.size());
  std::iota(order.begin(), order.end(), 0);
  for (size_t variant = variants.size(); variant > 0; --variant) order.push_back(variant - 1);
  progress.update("warming up");
  TimedReplay replay = [&] {
    try {
      return warmReplay(session, rerun, variants, order, *stamping);
    } catch (const ReplayTimeout&) {
      for (size_t variant = 1; variant < variants.size(); ++variant) {
        try {
          warmReplay(session, rerun, variants, {variant}, *stamping);
        } catch (const ReplayTimeout& error) {
          times.givenUp[variant] = error.what();
          std::erase(order, variant);
        }
      }
      return warmReplay(session, std::move(rerun), variants, order, *stamping);
    }
  }();

  std::vector<uint64_t> timestamps;
  const Deadline deadline = session.deadline(budgetSeconds);
  for (size_t tried = 0; times.wantsMore(tried, deadline); tried += 2) {
    progress.update(fmt::format("round {}", tried + 1));
    const TimeSample sample = replay.run();
    if (std::ranges::any_of(sample.intervals, [](const auto& interval) { return !interval; })) continue;
    for (size_t run = 0; run < order.size(); ++run) {
      if (run % (order.size() / 2) == 0) times.rounds.emplace_back(variants.size(), NAN);
      times.rounds.back()[order[run]] = sample.intervals[run].value_or(TimeSample::Interval{}).ms;
    }
    timestamps.insert(timestamps.end(), sample.timestampsNs.begin(), sample.timestampsNs.end());
  }
  times.clockStepMs = stats::clockStep(timestamps) / 1e6;
  return times;
}

}  // namespace framescope::webgpu
