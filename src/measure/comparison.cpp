#include "measure/comparison.hpp"

#include <algorithm>

#include "stats/clock.hpp"
#include "stats/estimate.hpp"
#include "stats/sampling.hpp"

namespace framescope::measure {
namespace {

constexpr size_t kFewestComparedPairs = 12;
/// So few timestamps add little to their passes, and one replay for both gives twice the pairs in the same time.
constexpr size_t kMostEventsTimedTogether = 32;
constexpr double kFramePrecision = 0.025;
constexpr double kShareWorthWaitingFor = 0.01;

frame::Backend& backendOf(const ComparedCapture& capture, frame::Backend& usual) {
  return capture.ownBackend ? *capture.ownBackend : usual;
}

/// The two captures with one kind of timestamps. Many draws are timed apart from their passes, whose time their
/// timestamps would add to.
struct ComparedLevel {
  ComparedLevel(frame::Backend& backend, const ComparedCapture& first, const ComparedCapture& second,
                std::optional<frame::Stamping> stamping)
      : frames(first.model.framesOrOne()),
        a(backend.prepare(first.model, {stamping}), {stamping}),
        b(backendOf(second, backend).prepare(second.model, {stamping}), {stamping}),
        runs(a, b),
        oneBackend(second.ownBackend ? nullptr : &backend) {}

  /// Gives how many pairs it took.
  size_t sample(std::mt19937& random) {
    const size_t before = runs.size();
    const std::vector<PairedRuns*> all{&runs};
    if (oneBackend) {
      PairedRuns::sampleTogether(*oneBackend, all, PairedRuns::roundsAtOnce(all), random);
    } else {
      runs.sample(random);
    }
    return runs.size() - before;
  }

  stats::Question question(const std::vector<frame::EventMatch>& matches, bool withFrame) const {
    const stats::Pairs whole = runs.pairs(0, 0);
    stats::Question open{runs.size(), withFrame ? stats::openness(whole, kFramePrecision) : 0};
    const auto cost = [](const stats::Pairs& pairs) {
      return pairs.size() == 0
                 ? 0
                 : std::max(stats::estimate(pairs.baseline).median, stats::estimate(pairs.variant).median);
    };
    const double frameMs = cost(whole) / frames;
    for (const auto& [inA, inB] : matches) {
      if (!inA || !inB || frameMs == 0) continue;
      const stats::Pairs pairs = runs.pairs(inA, inB);
      if (const double share = cost(pairs) / frameMs; share >= kShareWorthWaitingFor)
        open.openness = std::max(open.openness, stats::openness(pairs, stats::wantedPrecision(share)));
    }
    return open;
  }

  uint32_t frames;
  Contender a;
  Contender b;
  PairedRuns runs;
  /// Null if each has its own.
  frame::Backend* oneBackend;
};

ComparedTime comparedTime(stats::Pairs pairs) {
  ComparedTime time{std::move(pairs)};
  const auto visible = [&](const std::vector<double>& times) {
    return stats::clockShows(times, time.pairs.resolution);
  };
  if (time.pairs.size() > 0 && (visible(time.pairs.baseline) || visible(time.pairs.variant)))
    time.ratio = pairedRatio(time.pairs);
  return time;
}

ComparedTime timeOfMatch(const PairedRuns& runs, frame::EventMatch match) {
  stats::Pairs pairs = runs.pairs(match.a, match.b);
  if (match.a && match.b) return comparedTime(std::move(pairs));
  // The side that lacks the event was asked for event 0, which is its whole frame.
  (match.a ? pairs.variant : pairs.baseline) = match.a ? pairs.baseline : pairs.variant;
  return {std::move(pairs)};
}

std::vector<Hash> resultHashes(const ComparedCapture& capture) {
  std::vector<Hash> hashes;
  for (const Call& step : capture.results) hashes.push_back(step.arg(1).blob().hash());
  std::ranges::sort(hashes);
  return hashes;
}

void compareOutputs(frame::Backend& backend, const ComparedCapture& a, const ComparedCapture& b,
                    Comparison& comparison) {
  const ObjectId first = a.model.finalTarget(), second = b.model.finalTarget();
  if (first == ObjectId::None || second == ObjectId::None) {
    comparison.identical = first == second && resultHashes(a) == resultHashes(b);
    return;
  }
  comparison.picture =
      frame::comparePictures(backend.readImage(a.model, first), backendOf(b, backend).readImage(b.model, second));
  comparison.identical = comparison.picture->identical;
}

/// Whether the answers were settled in time.
bool sampleLevels(const std::vector<ComparedLevel*>& levels, const std::vector<frame::EventMatch>& matches,
                  const Deadline& deadline, Progress& progress, uint32_t seed) {
  std::mt19937 random(seed);
  std::vector<stats::Question> questions(levels.size());
  for (std::vector<size_t> open; !(open = stats::mostOpen(questions, 1)).empty();) {
    size_t next = open[0];
    if (deadline.passed()) {
      next = std::ranges::min_element(questions, {}, &stats::Question::pairs) - questions.begin();
      if (questions[next].pairs >= kFewestComparedPairs) return false;
    }
    const size_t added = levels[next]->sample(random);
    progress.update(
        fmt::format("pair {}, at most {:.0f} s left", levels[0]->runs.size(), std::max(0.0, deadline.left())));
    const size_t pairs = questions[next].pairs += added;
    if (stats::isWorthJudgingAgain(pairs, added)) questions[next] = levels[next]->question(matches, next == 0);
  }
  return true;
}

}  // namespace

Comparison compareCaptures(frame::Backend& backend, const ComparedCapture& a, const ComparedCapture& b,
                           const Deadline& deadline, Progress& progress, uint32_t seed) {
  progress.stage("Comparing");
  const auto finest = backendOf(b, backend).finestStamping() ? backend.finestStamping() : std::nullopt;
  Comparison comparison{.adapter = backend.adapter(), .wallClock = !finest};
  comparison.workA = backend.countWorkload(a.model);
  comparison.workB = backendOf(b, backend).countWorkload(b.model);
  std::vector<frame::EventMatch> matches;
  if (!b.ownBackend)
    matches = withoutMergedPairs(a.model, b.model, matchEvents(a.model, b.model), comparison.workA.sizes,
                                 comparison.workB.sizes);
  comparison.unpaired = unpairedByName(a.model, b.model, matches);
  const bool together =
      !b.ownBackend && finest == frame::Stamping::InsidePasses && matches.size() <= kMostEventsTimedTogether;
  const auto outer = together ? frame::Stamping::InsideAndAroundPasses : frame::Stamping::Passes;
  ComparedLevel passes(backend, a, b, finest ? std::optional(outer) : std::nullopt);
  std::optional<ComparedLevel> work;
  std::vector<ComparedLevel*> levels{&passes};
  if (finest && !together && !b.ownBackend) levels.push_back(&work.emplace(backend, a, b, finest));
  compareOutputs(backend, a, b, comparison);
  comparison.settled = sampleLevels(levels, matches, deadline, progress, seed);
  comparison.noise = passes.a.noise();

  stats::Pairs frames = passes.runs.pairs(0, 0);
  for (double& ms : frames.baseline) ms /= a.model.framesOrOne();
  for (double& ms : frames.variant) ms /= b.model.framesOrOne();
  comparison.frame = comparedTime(std::move(frames));
  for (const frame::EventMatch& match : matches) {
    const bool isWork = (match.a ? a.model.event(match.a) : b.model.event(match.b)).isWork();
    comparison.events.emplace_back(match, timeOfMatch((isWork ? levels.back() : levels.front())->runs, match));
  }
  std::vector<stats::Ratio*> table;
  for (auto& [match, time] : comparison.events) {
    if (time.ratio) table.push_back(&*time.ratio);
  }
  stats::markDiscoveries(table);
  return comparison;
}

}  // namespace framescope::measure
