#include "optimize/race.hpp"

#include <list>

#include "optimize/candidate.hpp"
#include "stats/sampling.hpp"

namespace framescope::optimize {

std::unique_ptr<measure::Contender> Races::enter(frame::WholeFrame& frame, const std::set<EventId>& passes) const {
  frame::TimingForm form;
  if (backend_.finestStamping()) form.stamping = frame::Stamping::Passes;
  for (const frame::Event& event : model_.events()) {
    if (form.stamping && passes.contains(event.pass)) form.lastWork = event.id;
  }
  return std::make_unique<measure::Contender>(frame.prepare(form), form);
}

stats::Ratio Races::screen(measure::Contender& baseline, measure::Contender& variant, const std::set<EventId>& passes,
                           const Deadline& deadline) {
  constexpr size_t kMostPairs = 20, kPairsToGiveUp = 3;
  constexpr double kShortRaceSeconds = 0.5, kClearlySlower = 1.1;
  measure::PairedRuns runs(baseline, variant);
  const std::vector<measure::PairedRuns*> all{&runs};
  const std::vector<EventId> events(passes.begin(), passes.end());
  const Deadline shortRace = backend_.deadline(kShortRaceSeconds);
  while (true) {
    measure::PairedRuns::sampleTogether(backend_, all, measure::PairedRuns::roundsAtOnce(all), random_);
    const bool inPart = !events.empty() && backend_.finestStamping();
    const stats::Pairs whole = runs.pairs(0, 0), pairs = inPart ? runs.sums(events) : whole;
    const bool isLate = runs.size() >= kMostPairs && shortRace.passed();
    std::optional<stats::Ratio> ratio = pairedRatio(pairs);
    if (!ratio) {
      const std::vector<double> logs = pairs.logRatios();
      if (isLate || (logs.size() >= kPairsToGiveUp && std::ranges::min(logs) > std::log(kClearlySlower)))
        return {{1, 1, 1}};
      continue;
    }
    const double share =
        inPart && whole.size() > 0
            ? std::min(1.0, stats::estimate(pairs.baseline).median / stats::estimate(whole.baseline).median)
            : 1;
    for (double* figure : {&ratio->value, &ratio->low, &ratio->high}) *figure = 1 - share * (1 - *figure);
    const bool pays = ratio->significant && ratio->high < 1 - kLeastGain / 2;
    const bool isFutile = ratio->low > 1 - kLeastGain || (ratio->value > 1 - kLeastGain && shortRace.passed());
    if (pays || isFutile || isLate || deadline.passed()) return *ratio;
  }
}

std::vector<stats::Pairs> Races::measureAfresh(measure::Contender& baseline,
                                               std::span<measure::Contender* const> variants,
                                               const Deadline& deadline) {
  constexpr size_t kFewestPairs = 8;
  constexpr double kPrecision = 0.02;
  std::list<measure::PairedRuns> runs;
  std::vector<measure::PairedRuns*> all;
  for (measure::Contender* variant : variants) all.push_back(&runs.emplace_back(baseline, *variant));
  const auto isOpen = [&](const measure::PairedRuns* each) {
    if (each->size() < kFewestPairs) return true;
    const std::optional<stats::Ratio> ratio = pairedRatio(each->pairs(0, 0));
    return !deadline.passed() && each->size() < stats::kMostPairs && ratio &&
           (ratio->high - ratio->low) / 2 > kPrecision * ratio->value;
  };
  while (std::ranges::any_of(all, isOpen))
    measure::PairedRuns::sampleTogether(backend_, all, measure::PairedRuns::roundsAtOnce(all), random_);
  std::vector<stats::Pairs> pairs;
  pairs.reserve(all.size());
  for (const measure::PairedRuns* each : all) pairs.push_back(each->pairs(0, 0));
  return pairs;
}

}  // namespace framescope::optimize
