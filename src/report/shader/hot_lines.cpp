#include "report/shader/hot_lines.hpp"

#include <algorithm>

#include "base/units.hpp"
#include "frame/describe.hpp"
#include "report/shader/stage_text.hpp"
#include "report/shader/wording.hpp"

namespace framescope::report {
namespace {

/// Below this, an event's time goes elsewhere than into the stage's shader.
constexpr double kLeastShareOfEvent = 0.2;

void addHotLine(std::vector<Finding>& findings, const frame::Model& model, EventId event,
                const measure::StageProfile& stage, const wgsl::LineProfile& line, double stageMs) {
  const double percent = stage.costs.percentOf(line.cost.total());
  const std::string time = stageMs > 0 ? fmt::format(", about {} ms", msText(percent / 100 * stageMs)) : "";
  const std::string summary = fmt::format("line {} of the {} shader is {:.0f}% of its modelled cost{} ({})", line.line,
                                          stageName(stage.code.stage), percent, time, costPartsText(line.cost));
  const std::string source = truncateToWidth(sourceExcerpt(wgsl::LineIndex(stage.code.source), line.line), 120);
  const auto existing = std::ranges::find(findings, event, &Finding::event);
  if (existing != findings.end()) {
    existing->details.insert(existing->details.end(), {fmt::format("Hottest: {}:", summary), source});
    return;
  }
  insertRanked(findings, {{.kind = "hot-line",
                           .event = event,
                           .text = fmt::format("{}: {}.", nameOf(model, model.event(event)), summary),
                           .details = {source},
                           .basis = "modelled"}});
}

/// The profile was timed at another moment than the findings, so only its proportions carry over. 0 if it has no time.
double stageTime(const measure::Timing& timing, const measure::ShaderProfile& profile,
                 const measure::StageProfile& stage) {
  if (!stage.ms || !profile.ms || profile.ms->median <= 0) return 0;
  return std::min(1.0, stage.ms->median / profile.ms->median) * medianMs(timing, profile.event);
}

bool isNotable(const measure::ShaderProfile& profile, const measure::StageProfile& stage) {
  const double ms = stage.ms ? stage.ms->median : stage.costs.cost.total() / 1e6;
  return profile.ms && ms >= kLeastShareOfEvent * profile.ms->median;
}

}  // namespace

void addHotLines(std::vector<Finding>& findings, const frame::Model& model, const measure::Timing& timing,
                 std::span<const measure::ShaderProfile> profiles) {
  for (const measure::ShaderProfile& profile : profiles) {
    for (const measure::StageProfile& stage : profile.stages) {
      for (const wgsl::LineProfile* line : stage.costs.hottestLines(isNotable(profile, stage) ? 1 : 0)) {
        addHotLine(findings, model, profile.event, stage, *line, stageTime(timing, profile, stage));
      }
    }
  }
}

}  // namespace framescope::report
