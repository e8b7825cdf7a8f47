#include "measure/analysis.hpp"

#include <algorithm>
#include <cmath>
#include <list>

#include "base/units.hpp"
#include "measure/counters.hpp"
#include "measure/follow_up.hpp"
#include "stats/clock.hpp"
#include "stats/sampling.hpp"

namespace framescope::measure {
namespace {

using frame::Event;
using frame::Stamping;

/// Those that decide `bound` come first, in case the time runs out. The rest follow in their usual order.
constexpr std::string_view kFirstExperiments[] = {"viewport-1x1", "shader-flat", "textures-quarter",
                                                  "filter-point", "msaa-off",    "target-narrow",
                                                  "blend-off",    "mipmaps",     "resolution-half"};
constexpr std::string_view kFirstThatCanWait = "resolution-half";
constexpr size_t kPairsForBounds = 12;
constexpr std::string_view kOutOfTime = "the time ran out; raise --budget";
/// Events with a smaller share of the frame are measured, but never keep the sampling going.
constexpr double kShareThatMatters = 0.005;

/// Of the budget, kept for counting work and for the pictures of single draws.
constexpr double kShareForFollowUp = 0.1;
/// An experiment that has been started gets its fewest pairs, unless that takes the whole past this many budgets.
constexpr double kMostBudgets = 2;

/// A brief analysis is content to know each saving to within this share of the frame.
constexpr double kBriefPrecision = 0.04;
constexpr size_t kBriefPairs = 8;
/// It does not ask by how much a change is slower.
constexpr double kSurelyNoSaving = 1.1;
/// The first of each pair can save no more than the second.
constexpr std::pair<std::string_view, std::string_view> kCeilings[] = {{"textures-half", "textures-quarter"},
                                                                       {"textures-bc", "textures-quarter"},
                                                                       {"filter-bilinear", "filter-point"},
                                                                       {"filter-trilinear", "filter-bilinear"}};
/// These show what a better picture would cost.
constexpr std::string_view kOnlyAdding[] = {"msaa-4x", "filter-anisotropic"};

/// An experiment that is being sampled.
struct Trial {
  Trial(ExperimentResult& outcome, Contender& baseline, Contender changed)
      : result(outcome), variant(std::move(changed)), runs(baseline, variant) {}

  bool givenUp() const { return !result.total.skipped.empty(); }

  ExperimentResult& result;
  Contender variant;
  PairedRuns runs;
};

void skipRemaining(ExperimentResult& result, std::string_view reason) {
  result.total.skipped = reason;
  for (auto& [id, cell] : result.cells) {
    cell.untried = cell.skipped.empty();
    if (cell.untried) cell.skipped = reason;
  }
}

class Analyser {
 public:
  Analyser(frame::Backend& backend, const frame::Model& model, const Timing& timing, const AnalysisOptions& options,
           const Deadline& deadline, Progress& progress)
      : backend_(backend),
        model_(model),
        timing_(timing),
        options_(options),
        deadline_(deadline),
        progress_(progress),
        random_(options.seed) {}

  Analysis run() {
    for (const frame::Experiment& experiment : model_.experiments())
      analysis_.results.push_back(blankResult(experiment));
    try {
      experiment();
      sampleNoise();
    } catch (const Error& error) {
      if (!frame::stopsMeasuring(error)) throw;
      stop(error);
    }
    conclude();
    if (baseline_) analysis_.noise = baseline_->noise();
    analysis_.seconds = deadline_.elapsed();
    return std::move(analysis_);
  }

 private:
  /// The experiments share the baseline's runs, so a few repeats give too few to tell its noise from.
  void sampleNoise() {
    for (size_t run = 0; baseline_ && run < stats::kLeastCount && !baseline_->noise() && !deadline_.passed(); ++run)
      baseline_->run();
  }

  void experiment() {
    const auto plain = backend_.hold(model_);
    progress_.stage("Counting");
    analysis_.counters =
        countAllDraws(backend_, model_, timing_, backend_.deadline(deadline_.left() / 5), analysis_.notes);
    progress_.stage("Experimenting");
    bench_ = backend_.openWorkbench(model_);
    analysis_.picture = bench_->picture();
    if (!bench_->unguarded().empty()) {
      analysis_.notes.push_back(
          "The experiments have no pictures, and only the clock bounds them, since the frame's loops could not be "
          "given guards: " +
          bench_->unguarded());
    }
    const bool hasDraws = std::ranges::count(model_.events(), frame::EventKind::Draw, &Event::kind) > 0;
    if (hasDraws && timing_.method != TimingMethod::WallClock && !options_.untimed) makeBaseline();
    startTrials();
    if (!baseline_) return;
    refine();
    conclude();
    followUp({model_, *bench_, timing_, deadline_, progress_}, variants_, analysis_.results);
  }

  void stop(const Error& cause) {
    analysis_.stopped = cause;
    analysis_.settled = false;
    for (ExperimentResult& result : analysis_.results) {
      const auto trial = std::ranges::find(trials_, &result, [](const Trial& each) { return &each.result; });
      if (result.total.skipped.empty() && (trial == trials_.end() || trial->runs.size() < stats::kLeastCount))
        skipRemaining(result, "the analysis was stopped first");
    }
  }

  void giveUp(ExperimentResult& result, const std::string& reason) {
    skipRemaining(result, reason);
    analysis_.notes.push_back(fmt::format("{} is skipped: {}.", result.experiment->name, reason));
  }

  ExperimentResult blankResult(const frame::Experiment& experiment) const {
    ExperimentResult result{.experiment = &experiment};
    for (const Event& event : model_.events()) {
      if (event.kind == frame::EventKind::Draw || model_.isRenderPass(event)) result.cells[event.id];
    }
    return result;
  }

  double shareOf(EventId event) const { return shareOfFrame(model_, timing_, medianMs(timing_, event)); }
  Stamping stamping() const {
    return timing_.method == TimingMethod::SplitPasses ? Stamping::SplitPasses : Stamping::InsideAndAroundPasses;
  }

  void makeBaseline() {
    form_.stamping = stamping();
    for (const Event& draw : model_.events()) {
      const uint32_t repeated = timing_.events.at(draw.id).repeated;
      if (draw.kind != frame::EventKind::Draw || repeated == 1 || shareOf(draw.id) < kShareThatMatters) continue;
      form_.repeats[draw.id] = repeated;
      passesWithRepeats_.insert(draw.pass);
    }
    Contender& baseline = baseline_.emplace(bench_->apply({})->prepare(form_), form_);
    const double start = deadline_.elapsed();
    baseline.run();
    runSeconds_ = deadline_.elapsed() - start;
  }

  std::string obstacleToTiming(const Event& event) const {
    if (baseline_ && bench_->exposed().contains(event.id))
      return "earlier passes make its inputs, which are too large to hold fixed";
    if (event.isWork()) return "";
    if (stamping() == Stamping::SplitPasses) return "the pass is split up so that its draws can be timed";
    return passesWithRepeats_.contains(event.id) ? "its draws are repeated to be long enough for the clock" : "";
  }

  /// Says which cells are to be measured, and what the total is over.
  void planCells(ExperimentResult& result, const std::map<EventId, frame::Effect>& effects) const {
    std::vector<std::string> changed;
    for (auto& [id, cell] : result.cells) {
      const Event& event = model_.event(id);
      const auto effect = effects.find(id);
      if (effect == effects.end() || !effect->second.applies) {
        cell.skipped = effect == effects.end() ? "changes draws, not the pass" : effect->second.text;
        continue;
      }
      cell.changed = effect->second.text;
      result.changedDraws += event.isWork() ? 1 : 0;
      cell.skipped = obstacleToTiming(event);
      // A pass comes before its draws.
      if (cell.skipped.empty() && (!event.isWork() || !result.cells.at(event.pass).skipped.empty()))
        result.totalOf.push_back(id);
      // It stays in the total: what one draw hides of another still adds up.
      if (cell.skipped.empty() && timing_.events.at(id).rough)
        cell.skipped = "it is too short to tell from the work around it";
    }
    std::ranges::stable_sort(result.totalOf, std::greater(), [&](EventId id) { return medianMs(timing_, id); });
    for (const EventId id : result.totalOf) changed.push_back(result.cells.at(id).changed);
    result.total.changed = listOfNames(changed);
  }

  /// Up to the last draw that it changes.
  frame::TimingForm formFor(const ExperimentResult& result) const {
    frame::TimingForm form = form_;
    const std::set<EventId> changed(result.totalOf.begin(), result.totalOf.end());
    for (const Event& event : model_.events()) {
      if (changed.contains(event.id) || changed.contains(event.pass)) form.lastWork = event.id;
    }
    std::erase_if(form.repeats, [&](const auto& each) { return each.first > form.lastWork; });
    return form;
  }

  std::string whyItCannotMatter(const ExperimentResult& result) const {
    // Where it takes little of the budget, the answer is worth having anyway.
    constexpr double kRunsInBudget = 1000;
    if (runSeconds_ * kRunsInBudget < deadline_.seconds()) return "";
    if (std::ranges::count(kOnlyAdding, result.experiment->name) > 0)
      return "it can only add work; `analyze` says how much";
    double share = 0;
    for (const EventId id : result.totalOf) share += shareOf(id) / model_.framesOrOne();
    if (baseline_ && share < kShareThatMatters) return "what it changes is too small a part of the frame to matter";
    for (const auto& [name, ceiling] : kCeilings) {
      const auto trial =
          std::ranges::find(trials_, ceiling, [](const Trial& each) { return each.result.experiment->name; });
      if (name != result.experiment->name || trial == trials_.end() || trial->givenUp()) continue;
      const auto savesLittle = [&](EventId id) {
        if (shareOf(id) < kShareThatMatters) return true;
        const auto ratio = pairedRatio(trial->runs.pairs(id, id));
        return std::ranges::count(trial->result.totalOf, id) > 0 && ratio &&
               shareOf(id) * (1 - ratio->low) < kBriefPrecision;
      };
      if (std::ranges::all_of(result.totalOf, savesLittle))
        return fmt::format("it cannot matter, since {} goes further and saves little", ceiling);
    }
    return "";
  }

  bool skipAsLate(ExperimentResult& result) {
    skipRemaining(result, kOutOfTime);
    ++late_;
    return false;
  }

  /// Whether there is now a trial of it. With no baseline, only its picture is taken.
  bool start(ExperimentResult& result, bool inTime) {
    // Working out where an experiment applies is quick, unless it processes textures.
    if (deadline_.passed() && result.experiment->probes == frame::Probes::Textures) return skipAsLate(result);
    std::unique_ptr<frame::ChangedFrame> variant = bench_->apply({{std::string(result.experiment->name)}});
    planCells(result, variant->effects());

    if (result.totalOf.empty()) {
      skipRemaining(result, "it applies to no draw");
      return false;
    }
    if (const std::string reason = options_.brief ? whyItCannotMatter(result) : ""; !reason.empty()) {
      result.total.skipped = reason;
      for (auto& [id, cell] : result.cells) cell.skipped = cell.skipped.empty() ? reason : cell.skipped;
      return false;
    }
    if (!inTime) return skipAsLate(result);
    try {
      frame::VariantLook look = variant->look();
      // A change that only diagnoses is worth timing, with fixed inputs, even if the frame could not live with it.
      std::string overrun = result.experiment->advice.empty() && baseline_ ? "" : look.overrun;
      if (overrun.empty() && baseline_) overrun = variant->overrunWhenTimed();
      if (!overrun.empty()) {
        giveUp(result, overrun);
        return false;
      }
      result.pictureChange = std::move(look.change);
      result.unseen = std::move(look.unseen);
      if (options_.keepPictures) result.picture = std::move(look.picture);
      if (!baseline_) {
        skipRemaining(result,
                      options_.untimed ? "timing was turned off" : "draws cannot be timed without timestamp queries");
        return false;
      }
      const frame::TimingForm form = formFor(result);
      trials_.emplace_back(result, *baseline_, Contender(variant->prepare(form), form));
      variants_.emplace(result.experiment, std::move(variant));
      return true;
    } catch (const frame::ReplayTimeout& error) {
      giveUp(result, error.what());
      return false;
    } catch (const frame::ReplayError& error) {
      result.refusal = error.what();
      skipRemaining(result, "the GPU refused the changed frame");
      analysis_.notes.push_back(
          fmt::format("The GPU refused the frame that {} made: {}", result.experiment->name, result.refusal));
      return false;
    }
  }

  std::vector<ExperimentResult*> inOrderOfNeed() {
    std::vector<ExperimentResult*> order;
    for (ExperimentResult& result : analysis_.results) {
      if (options_.only.empty() || std::ranges::count(options_.only, result.experiment->name) > 0) {
        order.push_back(&result);
      } else {
        skipRemaining(result, "it was not asked for");
      }
    }
    std::ranges::stable_sort(order, {}, [](const ExperimentResult* result) {
      return std::ranges::find(kFirstExperiments, result->experiment->name);
    });
    return order;
  }

  /// How many trials share a run of the baseline. The machine's speed wanders, so they must all be near it in time.
  size_t sharing() const {
    constexpr double kNearMs = 20;
    const double fitting = 2 * std::floor(kNearMs / std::max(baseline_ ? baseline_->lastMs() : kNearMs, 1.0));
    return std::max(static_cast<size_t>(fitting), options_.brief ? size_t{4} : size_t{2});
  }

  /// Gives each trial a pair, and on a short frame more, until one of them has `mostPairs`.
  void sample(std::vector<Trial*> trials, size_t mostPairs) {
    std::erase_if(trials, [](const Trial* trial) { return trial->givenUp(); });
    if (trials.empty()) return;
    std::vector<PairedRuns*> runs;
    runs.reserve(trials.size());
    for (Trial* trial : trials) runs.push_back(&trial->runs);
    size_t rounds = PairedRuns::roundsAtOnce(runs);
    for (const PairedRuns* each : runs) rounds = std::min(rounds, std::max(mostPairs, each->size() + 1) - each->size());
    const double before = deadline_.elapsed();
    try {
      PairedRuns::sampleTogether(backend_, runs, rounds, random_);
    } catch (const frame::ReplayTimeout& error) {
      const auto stuck = std::ranges::find_if(trials, [](const Trial* trial) { return trial->variant.stuck(); });
      if (stuck == trials.end()) throw browserError("the unchanged frame stopped coming back: {}", error.what());
      return giveUp((*stuck)->result, error.what());
    }
    runSeconds_ +=
        ((deadline_.elapsed() - before) / static_cast<double>(rounds * (trials.size() + 1)) - runSeconds_) / 4;
  }

  /// Six pairs on a noisy machine may leave even a large change short of significance, and so a draw without its bound.
  void firmUp() {
    while (deadline_.left() > 3 * runSeconds_) {
      std::vector<Trial*> chosen;
      for (Trial& trial : trials_) {
        if (!trial.givenUp() && trial.runs.size() < kPairsForBounds) chosen.push_back(&trial);
      }
      if (chosen.empty()) return;
      std::ranges::stable_sort(chosen, {}, [](const Trial* trial) { return trial->runs.size(); });
      chosen.resize(std::min(sharing(), chosen.size()));
      sample(chosen, kPairsForBounds);
    }
  }

  /// Gives as many experiments as there is time for the fewest pairs that say anything.
  void startTrials() {
    std::vector<Trial*> waiting;
    const auto sampleWaiting = [&] {
      const auto lacksPairs = [](const Trial* trial) {
        return !trial->givenUp() && trial->runs.size() < stats::kLeastCount;
      };
      // One that hangs takes that round's pair from the other too.
      while (std::ranges::any_of(waiting, lacksPairs) && deadline_.elapsed() < kMostBudgets * deadline_.seconds())
        sample(waiting, stats::kLeastCount);
      for (Trial* trial : waiting) {
        if (lacksPairs(trial)) skipAsLate(trial->result);
      }
      waiting.clear();
    };

    for (ExperimentResult* result : inOrderOfNeed()) {
      if (result->experiment->name == kFirstThatCanWait && options_.pairs == 0) {
        sampleWaiting();
        firmUp();
      }
      const auto boundsIt = [&](const Trial* trial) {
        return std::ranges::count(kCeilings, std::pair(result->experiment->name, trial->result.experiment->name)) > 0;
      };
      if (options_.brief && std::ranges::any_of(waiting, boundsIt)) sampleWaiting();
      const bool inTime =
          deadline_.left() > runSeconds_ * static_cast<double>(2 + (2 + waiting.size()) * stats::kLeastCount);
      progress_.update(result->experiment->name);
      if (start(*result, inTime)) waiting.push_back(&trials_.back());
      if (waiting.size() == sharing()) sampleWaiting();
    }
    sampleWaiting();
    analysis_.settled = late_ == 0;
    if (late_ > 0)
      analysis_.notes.push_back(fmt::format("There was no time for {}. Raise --budget.", counted(late_, "experiment")));
  }

  stats::Question questionOf(const Trial& trial) const {
    if (trial.givenUp() || (options_.pairs > 0 && trial.runs.size() >= options_.pairs)) return {stats::kMostPairs};
    if (options_.pairs > 0) return {trial.runs.size(), 2};
    stats::Question question{.pairs = trial.runs.size(),
                             .enoughPairs = options_.brief ? kBriefPairs : stats::kEnoughPairs};
    for (const auto& [id, cell] : trial.result.cells) {
      if (!cell.skipped.empty() || shareOf(id) < kShareThatMatters) continue;
      if (options_.brief && pairedRatio(trial.runs.pairs(id, id)).value_or(stats::Ratio{}).low > kSurelyNoSaving)
        continue;
      const double wanted =
          std::max(stats::wantedPrecision(shareOf(id)), options_.brief ? kBriefPrecision / shareOf(id) : 0);
      question.openness = std::max(question.openness, stats::openness(trial.runs.pairs(id, id), wanted));
    }
    return question;
  }

  void refine() {
    std::vector<Trial*> trials;
    std::vector<stats::Question> questions;
    for (Trial& trial : trials_) {
      trials.push_back(&trial);
      questions.push_back(questionOf(trial));
    }
    for (std::vector<size_t> open; !(open = stats::mostOpen(questions, sharing())).empty();) {
      if (deadline_.left() < 3 * runSeconds_ + kShareForFollowUp * deadline_.seconds()) {
        analysis_.settled = false;
        return;
      }
      progress_.update(fmt::format("{} still open, at most {:.0f} s left",
                                   stats::mostOpen(questions, questions.size()).size(), deadline_.left()));
      std::vector<Trial*> chosen(open.size());
      std::ranges::transform(open, chosen.begin(), [&](size_t index) { return trials[index]; });
      sample(chosen, options_.pairs > 0 ? options_.pairs : stats::kMostPairs);
      for (const size_t index : open) {
        const size_t pairs = trials[index]->runs.size(), added = pairs - std::exchange(questions[index].pairs, pairs);
        if (options_.pairs > 0 || trials[index]->givenUp() || stats::isWorthJudgingAgain(pairs, added))
          questions[index] = questionOf(*trials[index]);
      }
    }
  }

  /// Works out the ratios of whatever has not been skipped. It may be called again.
  void conclude() {
    std::vector<stats::Ratio*> table;
    const auto fill = [&](Cell& cell, stats::Pairs pairs) {
      cell.pairs = std::move(pairs);
      cell.ratio.reset();
      if (cell.pairs.size() >= stats::kLeastCount && !stats::clockShows(cell.pairs.baseline, cell.pairs.resolution)) {
        cell.skipped = "it is too short for the GPU's clock";
      } else if (cell.ratio = pairedRatio(cell.pairs); cell.ratio) {
        table.push_back(&*cell.ratio);
      } else {
        cell.skipped = "the GPU gave too few valid timestamps for it";
      }
    };
    for (Trial& trial : trials_) {
      if (trial.givenUp()) continue;
      fill(trial.result.total, trial.runs.sums(trial.result.totalOf));
      for (auto& [id, cell] : trial.result.cells) {
        if (cell.skipped.empty()) fill(cell, trial.runs.pairs(id, id));
      }
    }
    stats::markDiscoveries(table);
  }

  frame::Backend& backend_;
  const frame::Model& model_;
  const Timing& timing_;
  const AnalysisOptions& options_;
  const Deadline& deadline_;
  Progress& progress_;
  std::unique_ptr<frame::Workbench> bench_;
  std::optional<Contender> baseline_;
  Variants variants_;
  frame::TimingForm form_;
  std::set<EventId> passesWithRepeats_;
  double runSeconds_ = 0;
  size_t late_ = 0;
  std::mt19937 random_;
  Analysis analysis_;
  std::list<Trial> trials_;
};

}  // namespace

const ExperimentResult& Analysis::result(std::string_view experiment) const {
  const auto found =
      std::ranges::find(results, experiment, [](const ExperimentResult& each) { return each.experiment->name; });
  return results.at(found - results.begin());
}

Analysis analyse(frame::Backend& backend, const frame::Model& model, const Timing& timing,
                 const AnalysisOptions& options, const Deadline& deadline, Progress& progress) {
  return Analyser(backend, model, timing, options, deadline, progress).run();
}

}  // namespace framescope::measure
