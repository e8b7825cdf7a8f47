#include "frame/replay/shader_times.hpp"

#include "base/units.hpp"

namespace framescope::frame {
namespace {

constexpr size_t kUsualFewestRounds = 10;
constexpr size_t kMostRounds = 200;
/// A cut is a fair test only if the rest of the shader costs what it did, to within this share of the whole.
constexpr double kMostSideEffectPercent = 10;

/// Gives the reason if the stage has no time of its own.
std::string timeStage(StageProfile& stage, const StageRuns& runs, const InterleavedTimes& times) {
  if (!runs.emptied) return "the shader cannot be emptied, to compare with";
  const auto saving = [&](size_t variant) {
    return times.estimate([&](const auto& round) { return round[runs.whole] - round[variant]; });
  };
  const std::optional<stats::Estimate> ms = saving(*runs.emptied);
  if (!ms || ms->low <= 0 || times.tooShort(ms->median))
    return "this stage is too small to time apart from the rest of the event";
  stage.ms = ms;
  for (size_t i = 0; i < stage.checks.size(); ++i) {
    const std::optional<size_t> cut = runs.cuts[i];
    if (!cut) continue;
    if (const auto failure = times.givenUp.find(*cut); failure != times.givenUp.end()) {
      stage.checks[i].unmeasured = "without it the shader was given up: " + failure->second;
      continue;
    }
    const size_t whole = runs.guarded.value_or(runs.whole);
    const std::optional<stats::Estimate> percent = times.estimate([&](const auto& round) {
      const double share = (round[whole] - round[*cut]) / (round[whole] - round[*runs.emptied]);
      // Noise can make a region seem to cost more than its whole stage.
      return 100 * (std::isfinite(share) ? std::min(share, 1.0) : share);
    });
    if (percent && percent->high < 0) {
      stage.checks[i].unmeasured = "without it the shader compiles to slower code";
    } else {
      stage.checks[i].measuredPercent = percent;
    }
  }
  return "";
}

}  // namespace

bool InterleavedTimes::wantsMore(size_t tried, const Deadline& deadline) const {
  if (!deadline.passed()) return tried < kMostRounds;
  // A slow event gets only the rounds without which there is no interval.
  return tried < kUsualFewestRounds &&
         (rounds.size() < stats::kLeastCount || deadline.elapsed() < 1.5 * deadline.seconds());
}

std::string LoopOverrun::text(std::string_view whose) const {
  return fmt::format("the loop on line {}{} was stopped after {} rounds, far more than the unchanged frame needs", line,
                     whose, countText(rounds));
}

Error LoopOverrun::inEdit(shader::Stage stage) const {
  return inputError(
      "the edit was not measured: in the {} shader, {}. Check what ends it, or give it a fixed number of rounds",
      stageName(stage), text());
}

void refuseSideEffects(const shader::StageCosts& whole, double cost) {
  if (const double change = whole.percentOf(cost) - 100; std::abs(change) > kMostSideEffectPercent)
    throw inputError("taking it out also changes the rest of the shader, by {:+.0f}% of the whole", change);
}

void addTimes(ShaderProfile& profile, std::map<shader::Stage, StageRuns>& runs, const InterleavedTimes& times,
              std::string reason) {
  profile.ms = times.estimate([](const auto& round) { return round[0]; });
  if (reason.empty() && !profile.ms) reason = "the adapter gives no timestamps";
  if (profile.ms && times.tooShort(profile.ms->median)) {
    reason = "the event is too small to time";
    profile.warnings.push_back(
        fmt::format("event {} is too small to time: it takes about {} ms. Its counts are still exact", profile.event,
                    msText(profile.ms->median)));
  }
  for (StageProfile& stage : profile.stages) {
    if (!stage.skipped.empty()) continue;
    stage.unmeasured = reason.empty() ? timeStage(stage, runs[stage.code.stage], times) : reason;
    for (RegionCheck& check : stage.checks) {
      if (!check.measuredPercent && check.unmeasured.empty()) check.unmeasured = stage.unmeasured;
    }
  }
}

void addTimes(RevisionResult& result, EventId event, const InterleavedTimes& times) {
  result.oldMs = times.estimate([](const auto& round) { return round[0]; });
  result.newMs = times.estimate([](const auto& round) { return round[1]; });
  if (!times.givenUp.empty()) throw inputError("the edited shader was given up: {}", times.givenUp.begin()->second);
  if (!result.oldMs) {
    result.warnings.emplace_back("the adapter gives no timestamps, so the edit is not timed");
    return;
  }
  stats::Pairs pairs{.resolution = std::max(times.clockStepMs, 1e-6)};
  for (const std::vector<double>& round : times.rounds) pairs.add(round[0], round[1]);
  result.ratio = pairedRatio(pairs);
  if (!times.tooShort(std::max(result.oldMs->median, result.newMs.value_or(stats::Estimate{}).median))) return;
  if (result.ratio) result.ratio->significant = false;
  result.warnings.push_back(fmt::format("event {} is too small to time: it takes about {} ms. Try one with more work",
                                        event, msText(result.oldMs->median)));
}

}  // namespace framescope::frame
