// The first event that leaves a NaN in a target or buffer.
#include "advise/line_origin.hpp"
#include "advise/wording.hpp"
#include "base/units.hpp"

namespace framescope::advise {
namespace {

struct NanEvidence : measure::FirstNan {
  Words words(const Facts& facts) const {
    const frame::Model& model = facts.model;
    const bool isTexture = model.findTexture(resource) != nullptr;
    Words words{fmt::format("{}: {} {} in {}, the first at {}", placeText(model, {event}),
                            wasThere ? "carries over" : "makes the frame's first NaN, and leaves",
                            counted(count, isTexture ? "NaN texel" : "NaN"), model.nameOfResource(resource), place)};
    if (wasThere)
      words.details.emplace_back("It had NaNs before this event. To find what made them, capture an earlier frame.");
    if (line > 0) {
      const shader::StageCode code = model.stagesOf(model.event(event)).back();
      words.details.push_back(
          fmt::format("Line {} of the {} shader is the first to hold one:", line, stageName(code.stage)));
      words.details.push_back(truncateToWidth(sourceExcerpt(shader::LineIndex(code.source), line), 120));
    }
    std::vector<std::string> names;
    for (const ObjectId id : spread) names.push_back(model.nameOfResource(id));
    if (!names.empty()) words.details.push_back(fmt::format("NaNs are then also in {}.", fmt::join(names, ", ")));
    if (isTexture && model.event(event).kind == frame::EventKind::Draw)
      words.details.push_back(
          fmt::format("`framescope debug FILE --event {} --pixel {}` shows each step to it.", event, place));
    return words;
  }
};

}  // namespace

void firstNan(const Facts& facts, Findings& findings) {
  if (!facts.nan) return;
  const measure::FirstNan& nan = *facts.nan;
  Finding& finding = findings.emplace_back(
      Finding{.kind = "first-nan", .evidence = {NanEvidence{nan}}, .event = nan.event, .isError = true});
  if (nan.line == 0) return;
  const LineOrigins origins(facts.model, facts.model.stagesOf(facts.model.event(nan.event)).back());
  if (const capture::StackFrame* place = origins.of({.line = nan.line}).place) finding.source = *place;
}

}  // namespace framescope::advise
