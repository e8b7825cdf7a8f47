#include "advise/fix.hpp"

#include "advise/wording.hpp"
#include "base/units.hpp"
#include "measure/savings.hpp"

namespace framescope::advise {
namespace {

/// Advice that saves less of the frame is not worth a line.
constexpr double kLeastShareSaved = 0.01;
/// A change that visibly alters more of the picture is not advice.
constexpr double kMostDamage = 0.1;

std::optional<Fix> fixFrom(const Facts& facts, const measure::ExperimentResult& result, const measure::Cell& cell,
                           std::span<const EventId> events, double frames) {
  const std::optional<stats::Interval> saved = savedMs(facts.timing, cell, events);
  if (!saved || !cell.faster() || saved->value / frames < kLeastShareSaved * oneFrameMs(facts.model, facts.timing))
    return std::nullopt;
  return Fix{&result, &cell, {saved->value / frames, saved->low / frames, saved->high / frames}};
}

}  // namespace

std::optional<Fix> Fix::inDraw(const Facts& facts, const measure::ExperimentResult& result, EventId draw) {
  const auto cell = result.cells.find(draw);
  return cell == result.cells.end() ? std::nullopt : fixFrom(facts, result, cell->second, {&draw, 1}, 1);
}

std::optional<Fix> Fix::everywhere(const Facts& facts, const measure::ExperimentResult& result) {
  return fixFrom(facts, result, result.total, result.totalOf, facts.model.framesOrOne());
}

const std::optional<frame::PictureChange>& Fix::price() const {
  return alone() ? cell->pictureChange : result->pictureChange;
}

double Fix::damage() const {
  return price() && result->experiment->standing != frame::Experiment::Standing::Better ? price()->visible : 0;
}

bool Fix::onlyDiagnoses() const {
  const frame::Experiment& experiment = *result->experiment;
  return experiment.advice.empty() || experiment.standing == frame::Experiment::Standing::Evidence ||
         damage() > kMostDamage;
}

void Fix::lead(Finding& finding) const {
  finding.damage = onlyDiagnoses() ? 0 : damage();
  finding.experiment = result->experiment->name;
  finding.savedMs = savedMs;
  finding.atMost = onlyDiagnoses();
}

std::string Fix::text(const Facts& facts) const {
  const std::string saving = fmt::format("{} ms ({} to {}), {}", msText(savedMs.value), msText(savedMs.low),
                                         msText(savedMs.high), frameShareText(facts, savedMs.value));
  if (result->experiment->advice.empty()) return "a cheaper fragment shader saves at most " + saving;
  const std::string change = fmt::format(fmt::runtime(result->experiment->advice), cell->changed);
  const std::string unseen = alone() && result->pictureChange ? "there was no time to draw it" : result->unseen;
  const std::string cost = priceText(price(), unseen), priced = cost.empty() ? "" : "; " + cost;
  if (!onlyDiagnoses()) return fmt::format("{} saves {}{}", change, saving, priced);
  const bool samples = result->experiment->probes == frame::Probes::Textures;
  return fmt::format("{} saves at most {}, as a trial with {} showed{}", samples ? "sampling less" : "writing less",
                     saving, change, damage() > 0 ? priced : "");
}

}  // namespace framescope::advise
