#include "report/shader/hot_lines.hpp"

#include <algorithm>
#include <set>

#include "base/units.hpp"
#include "measure/shader/ranked_lines.hpp"
#include "report/shader/stage_text.hpp"
#include "report/shader/wording.hpp"
#include "webgpu/model/model.hpp"

namespace framescope::report {
namespace {

/// Below this, an event's time goes elsewhere than into the stage's shader.
constexpr double kLeastShareOfEvent = 0.2;

/// The draws or dispatches of one frame that run the same entry point of the same module as an event's stage.
struct Sharers {
  size_t count = 0;
  double ms = 0;
  /// The same for all of them.
  EventId first = 0;
};

Sharers sharersOf(const webgpu::Model& model, const measure::Timing& timing, const frame::Event& event,
                  shader::Stage stage) {
  const auto stateOf = [&](const frame::Event& work) -> const Value& {
    return model.descriptor(model.pipeline(work))[stageName(stage)];
  };
  Sharers sharers;
  for (const frame::Event& other : model.events()) {
    if (!other.isWork() || stateOf(other)["module"] != stateOf(event)["module"] ||
        stateOf(other)["entryPoint"] != stateOf(event)["entryPoint"])
      continue;
    if (sharers.first == 0) sharers.first = other.id;
    if (other.frame != event.frame) continue;
    ++sharers.count;
    sharers.ms += medianMs(timing, other.id);
  }
  sharers.ms = std::min(sharers.ms, oneFrameMs(model, timing));
  return sharers;
}

/// The profile was timed at another moment than the findings, so only its proportions carry over. A stage that is too
/// small to time has its modelled cost, over the event's least time, which noise has added least to.
double shareOfEvent(const frame::ShaderProfile& profile, const frame::StageProfile& stage) {
  if (!profile.ms) return 0;
  const double part = stage.ms ? stage.ms->median : stage.costs.cost.total() / 1e6;
  const double whole = stage.ms ? profile.ms->median : profile.ms->min;
  return whole > 0 ? std::min(1.0, part / whole) : 0;
}

/// A finding of its own, or details for the event's.
struct LineWords {
  std::string summary;
  std::string source;
  double ms = 0;
};

LineWords wordsFor(const frame::Event& event, const frame::StageProfile& stage, const measure::HotLine& hot,
                   const Sharers& sharers, double stageShare) {
  const double ms = hot.percent / 100 * stageShare * sharers.ms;
  std::string time = ms > 0 ? fmt::format(", about {} ms", msText(ms)) : "";
  if (sharers.count > 1) {
    time += fmt::format("{} in the {} {} that run it", ms > 0 ? "" : ",", countText(sharers.count),
                        event.kind == frame::EventKind::Draw ? "draws" : "dispatches");
  }
  const shader::Cost& cost = hot.line->cost;
  const std::string measured = hot.measured ? fmt::format(" and {:.0f}% of its measured time", hot.percent) : "";
  return {fmt::format("line {} of the {} shader is {:.0f}% of its modelled cost{}{} ({})", hot.line->line,
                      stageName(stage.code.stage), stage.costs.percentOf(cost.total()), measured, time,
                      costPartsText(cost)),
          truncateToWidth(sourceExcerpt(shader::LineIndex(stage.code.source), hot.line->line), 120), ms};
}

}  // namespace

void addHotLines(std::vector<Finding>& findings, const webgpu::Model& model, const measure::Timing& timing,
                 std::span<const frame::ShaderProfile> profiles) {
  std::set<std::pair<EventId, shader::Stage>> told;
  for (const frame::ShaderProfile& profile : profiles) {
    const frame::Event& event = model.event(profile.event);
    for (const frame::StageProfile& stage : profile.stages) {
      const double share = shareOfEvent(profile, stage);
      for (const measure::HotLine& hot : measure::rankLines(stage, share >= kLeastShareOfEvent ? 1 : 0)) {
        const Sharers sharers = sharersOf(model, timing, event, stage.code.stage);
        const LineWords words = wordsFor(event, stage, hot, sharers, share);
        const bool isNew = told.emplace(sharers.first, stage.code.stage).second;
        const auto existing = std::ranges::find_if(
            findings, [&](const Finding& finding) { return finding.event == event.id && finding.basis == "measured"; });
        if (existing != findings.end()) {
          existing->details.insert(existing->details.end(), {fmt::format("Hottest: {}:", words.summary), words.source});
        } else if (isNew) {
          Finding finding{.kind = "hot-line",
                          .event = event.id,
                          .text = fmt::format("{}: {}.", model.nameOf(event), words.summary),
                          .details = {words.source},
                          .basis = "modelled",
                          .atMost = words.ms > 0};
          if (words.ms > 0) finding.savedMs = {words.ms, 0, sharers.ms};
          insertRanked(findings, {finding});
        }
      }
    }
  }
}

}  // namespace framescope::report
