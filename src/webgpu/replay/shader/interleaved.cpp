#include "webgpu/replay/shader/interleaved.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <random>

#include "stats/clock.hpp"
#include "webgpu/replay/timed_replay.hpp"

namespace framescope::webgpu {
namespace {

/// With a span for each of `order`.
std::unique_ptr<TimedReplay> replayOf(Session& session, Rerun rerun, const std::vector<TimedProgram>& variants,
                                      const std::vector<size_t>& order, Stamping stamping) {
  for (uint32_t run = 0; run < order.size(); ++run)
    rerun.run(variants[order[run]].program, {.tag = run + 1, .scissored = variants[order[run]].scissored});
  return std::make_unique<TimedReplay>(session, rerun.take(), stamping, static_cast<double>(order.size()));
}

/// Two rounds, each of which runs backwards if its bit of `turns` is set.
std::vector<size_t> twoRounds(const std::vector<size_t>& forwards, size_t turns) {
  std::vector<size_t> order;
  for (const size_t bit : {1U, 2U}) {
    const auto first = order.insert(order.end(), forwards.begin(), forwards.end());
    if (turns & bit) std::reverse(first, order.end());
  }
  return order;
}

}  // namespace

InterleavedTimes timeInterleaved(Session& session, const Rerun& rerun, const std::vector<TimedProgram>& variants,
                                 double budgetSeconds, Progress& progress) {
  const std::optional<Stamping> stamping = finestStamping(session.adapter());
  if (!stamping) return {};
  InterleavedTimes times;
  std::vector<size_t> forwards(variants.size());
  std::iota(forwards.begin(), forwards.end(), 0);
  std::array<std::unique_ptr<TimedReplay>, 4> replays;
  const auto run = [&](size_t turns) {
    if (!replays[turns]) replays[turns] = replayOf(session, rerun, variants, twoRounds(forwards, turns), *stamping);
    return replays[turns]->run();
  };
  progress.update("warming up");
  try {
    run(0);
  } catch (const ReplayTimeout&) {
    replays[0].reset();
    for (size_t variant = 1; variant < variants.size(); ++variant) {
      try {
        replayOf(session, rerun, variants, {variant}, *stamping)->run();
      } catch (const ReplayTimeout& error) {
        times.givenUp[variant] = error.what();
        std::erase(forwards, variant);
      }
    }
    run(0);
  }

  // A place in the replay can be steadily slower than the next, which a fixed order would blame on the variant there.
  std::mt19937 random(variants.size());
  std::vector<uint64_t> timestamps;
  const Deadline deadline = session.deadline(budgetSeconds);
  for (size_t tried = 0; times.wantsMore(tried, deadline); tried += 2) {
    progress.update(fmt::format("round {}", tried + 1));
    const size_t turns = random() % replays.size();
    const std::vector<size_t> order = twoRounds(forwards, turns);
    const TimeSample sample = run(turns);
    if (std::ranges::any_of(sample.intervals, [](const auto& interval) { return !interval; })) continue;
    for (size_t place = 0; place < order.size(); ++place) {
      if (place % forwards.size() == 0) times.rounds.emplace_back(variants.size(), NAN);
      times.rounds.back()[order[place]] = sample.intervals[place].value_or(TimeSample::Interval{}).ms;
    }
    timestamps.insert(timestamps.end(), sample.timestampsNs.begin(), sample.timestampsNs.end());
  }
  times.clockStepMs = stats::clockStep(timestamps) / 1e6;
  return times;
}

}  // namespace framescope::webgpu
