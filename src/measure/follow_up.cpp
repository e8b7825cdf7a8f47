#include "measure/follow_up.hpp"

#include <algorithm>
#include <cmath>

namespace framescope::measure {
namespace {

/// A smaller change in time is not worth a count, and a smaller change in work explains nothing.
constexpr double kNotableChange = 0.1;
/// For hot draws the budget may be stretched so far.
constexpr double kBudgetsForHotDraws = 1.5;

struct ChangedDraw {
  ExperimentResult* result;
  EventId draw;
  Cell* cell;
  double ratio;
  double share;
};

/// Those with the largest saving first.
std::vector<ChangedDraw> changedDraws(const FollowUpContext& context, std::vector<ExperimentResult>& results) {
  std::vector<ChangedDraw> changed;
  for (ExperimentResult& result : results) {
    for (auto& [id, cell] : result.cells) {
      if (!cell.ratio || !cell.ratio->significant || !context.model.event(id).isWork()) continue;
      const double share = shareOfFrame(context.model, context.timing, medianMs(context.timing, id));
      changed.push_back({&result, id, &cell, cell.ratio->value, share});
    }
  }
  std::ranges::stable_sort(changed, std::greater(),
                           [](const ChangedDraw& each) { return each.share * (1 - each.ratio); });
  return changed;
}

bool hasTimeFor(const FollowUpContext& context, const ChangedDraw& change) {
  return context.deadline.elapsed() <
         (change.share >= kHotShare ? kBudgetsForHotDraws : 1) * context.deadline.seconds();
}

void skipIfExplained(const ChangedDraw& change, double work) {
  Cell& cell = *change.cell;
  if (std::abs(1 - work) < kNotableChange || (1 - work) / (1 - change.ratio) < 0.5) return;
  cell.ratio.reset();
  cell.skipped =
      fmt::format("it also changes what the fragment shader runs, by {:+.0f}% when counted", 100 * (work - 1));
  ExperimentResult& result = *change.result;
  std::erase(result.totalOf, change.draw);
  if (!result.totalOf.empty()) return;
  result.total.ratio.reset();
  result.total.skipped = cell.skipped;
}

void countWork(const FollowUpContext& context, const Variants& variants, std::vector<ExperimentResult>& results) {
  for (const ChangedDraw& change : changedDraws(context, results)) {
    const frame::Experiment* experiment = change.result->experiment;
    const bool onTextures = experiment->probes == frame::Probes::Textures;
    if (!onTextures && experiment->probes != frame::Probes::Bandwidth) continue;
    if (!context.bench.mayChangeWork(context.model.event(change.draw), experiment->probes)) {
      change.cell->work = 1;
    } else if (std::abs(1 - change.ratio) >= kNotableChange && hasTimeFor(context, change)) {
      context.progress.update(fmt::format("counting event {} under {}", change.draw, experiment->name));
      change.cell->work = variants.at(experiment)->workRatio(change.draw);
      // Shading fewer samples is what turning MSAA off is for, so that saving stands, though it shows no bound.
      if (onTextures && change.cell->work) skipIfExplained(change, *change.cell->work);
    }
  }
}

/// A draw, and the same draw in the other captured frames, the last of which makes the picture.
std::set<EventId> inEveryFrame(const frame::Model& model, const frame::Event& draw) {
  std::map<uint32_t, std::vector<EventId>> alike;
  for (const frame::Event& event : model.events()) {
    if (model.pipeline(event) == model.pipeline(draw) && model.nameOf(event) == model.nameOf(draw))
      alike[event.frame].push_back(event.id);
  }
  const std::vector<EventId>& own = alike[draw.frame];
  const size_t position = std::ranges::find(own, draw.id) - own.begin();
  std::set<EventId> draws;
  for (const auto& [frame, events] : alike) {
    if (position < events.size()) draws.insert(events[position]);
  }
  return draws;
}

void takePictures(const FollowUpContext& context, std::vector<ExperimentResult>& results) {
  const frame::Model& model = context.model;
  for (const ChangedDraw& change : changedDraws(context, results)) {
    const ExperimentResult& result = *change.result;
    if (change.ratio >= 1 || change.share < kHotShare || result.experiment->advice.empty() || !result.pictureChange)
      continue;
    const std::set<EventId> draws = inEveryFrame(model, model.event(change.draw));
    if (result.changedDraws <= draws.size()) {
      change.cell->pictureChange = result.pictureChange;
    } else if (hasTimeFor(context, change)) {
      context.progress.update(fmt::format("the picture of {} in event {}", result.experiment->name, change.draw));
      try {
        const frame::VariantLook alone = context.bench.apply({{std::string(result.experiment->name), draws}})->look();
        change.cell->pictureChange = alone.change;
      } catch (const frame::ReplayError&) {
        // Its finding then says that this picture was not taken.
      }
    }
  }
}

}  // namespace

void followUp(const FollowUpContext& context, const Variants& variants, std::vector<ExperimentResult>& results) {
  countWork(context, variants, results);
  takePictures(context, results);
}

}  // namespace framescope::measure
