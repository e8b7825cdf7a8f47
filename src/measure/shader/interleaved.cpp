#include "measure/shader/interleaved.hpp"

#include <chrono>

#include "measure/timed_replay.hpp"
#include "stats/clock.hpp"

namespace framescope::measure {

InterleavedTimes timeInterleaved(Session& session, rewrite::Rerun rerun, const std::vector<TimedProgram>& variants,
                                 double budgetSeconds, Progress& progress) {
  constexpr size_t kFewestRounds = 10;
  constexpr size_t kMostRounds = 200;
  const std::optional<rewrite::Stamping> stamping = finestStamping(session.adapter());
  if (!stamping) return {};
  const size_t count = variants.size();
  const auto variantAt = [&](size_t run) { return run < count ? run : 2 * count - 1 - run; };
  for (uint32_t run = 0; run < 2 * count; ++run) {
    const TimedProgram& variant = variants[variantAt(run)];
    rerun.run(variant.program, {.tag = run + 1, .scissored = variant.scissored});
  }
  TimedReplay replay(session, rerun.take(), *stamping);
  progress.update("warming up");
  replay.run();

  InterleavedTimes times;
  std::vector<uint64_t> timestamps;
  const auto end = std::chrono::steady_clock::now() + std::chrono::duration<double>(budgetSeconds);
  for (size_t tried = 0; tried < kFewestRounds || (tried < kMostRounds && std::chrono::steady_clock::now() < end);
       tried += 2) {
    progress.update(fmt::format("round {}", tried + 1));
    const TimeSample sample = replay.run();
    if (std::ranges::any_of(sample.intervals, [](const auto& interval) { return !interval; })) continue;
    for (size_t run = 0; run < 2 * count; ++run) {
      if (run % count == 0) times.rounds.emplace_back(count);
      times.rounds.back()[variantAt(run)] = sample.intervals[run].value_or(TimeSample::Interval{}).ms;
    }
    timestamps.insert(timestamps.end(), sample.timestampsNs.begin(), sample.timestampsNs.end());
  }
  times.clockStepMs = stats::clockStep(timestamps) / 1e6;
  return times;
}

}  // namespace framescope::measure
