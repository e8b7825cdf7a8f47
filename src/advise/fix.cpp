#include "advise/fix.hpp"

#include "advise/wording.hpp"
#include "base/units.hpp"
#include "measure/savings.hpp"

namespace framescope::advise {
namespace {

/// Advice that saves less of the frame is not worth a line.
constexpr double kLeastShareSaved = 0.01;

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

void Fix::lead(Finding& finding) const {
  finding.experiment = result->experiment->name;
  finding.savedMs = savedMs;
  finding.atMost = onlyDiagnoses();
}

std::string Fix::text(const Facts& facts) const {
  const std::string saving = fmt::format("{} ms ({} to {}), {}", msText(savedMs.value), msText(savedMs.low),
                                         msText(savedMs.high), frameShareText(facts, savedMs.value));
  if (onlyDiagnoses()) return "a cheaper fragment shader saves at most " + saving;
  const bool alone = cell != &result->total && (cell->pictureChange || result->changedDraws > 1);
  const std::string unseen = alone && result->pictureChange ? "there was no time to draw it" : result->unseen;
  const std::string price = priceText(alone ? cell->pictureChange : result->pictureChange, unseen);
  return fmt::format("{} saves {}{}{}", fmt::format(fmt::runtime(result->experiment->advice), cell->changed), saving,
                     price.empty() ? "" : "; ", price);
}

}  // namespace framescope::advise
