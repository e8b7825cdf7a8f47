// The costliest line of each shader that is a notable part of its event.
#include <algorithm>
#include <set>

#include "advise/line_origin.hpp"
#include "advise/wording.hpp"
#include "base/units.hpp"
#include "measure/shader/ranked_lines.hpp"

namespace framescope::advise {
namespace {

/// Below this, an event's time goes elsewhere than into the stage's shader.
constexpr double kLeastShareOfEvent = 0.2;
constexpr size_t kSameStart = 12;

/// The draws or dispatches of one frame that run the same entry point of the same text as an event's stage.
struct Sharers {
  size_t count = 0;
  double ms = 0;
  /// The same for all of them.
  EventId first = 0;
};

Sharers sharersOf(const Facts& facts, const frame::Event& event, shader::Stage stage) {
  const frame::Model& model = facts.model;
  std::map<ObjectId, std::string> programs;
  const auto programOf = [&](const frame::Event& work) -> const std::string& {
    const auto [known, isNew] = programs.try_emplace(model.pipeline(work));
    for (const shader::StageCode& code : isNew ? model.stagesOf(work) : std::vector<shader::StageCode>{}) {
      if (code.stage == stage) known->second = code.sourceHash() + code.entryPoint;
    }
    return known->second;
  };
  Sharers sharers;
  for (const frame::Event& other : model.events()) {
    if (!other.isWork() || programOf(other) != programOf(event)) continue;
    if (sharers.first == 0) sharers.first = other.id;
    if (other.frame != event.frame) continue;
    ++sharers.count;
    sharers.ms += medianMs(facts.timing, other.id);
  }
  sharers.ms = std::min(sharers.ms, oneFrameMs(model, facts.timing));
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

/// A minified shader, or one whose string is continued with backslashes, has all on one line. Empty for any other.
std::string functionsOnLine(const shader::StageCosts& costs, uint32_t line) {
  constexpr size_t kNamed = 3;
  std::vector<shader::FunctionProfile> functions = costs.functions;
  std::erase_if(functions, [&](const shader::FunctionProfile& each) { return each.line != line; });
  if (functions.size() < 2) return "";
  std::ranges::stable_sort(functions, std::greater(), [](const auto& each) { return each.cost.total(); });
  std::string text = fmt::format("That line holds {} functions. By their own cost, the first are", functions.size());
  for (size_t index = 0; index < std::min(kNamed, functions.size()); ++index) {
    text += fmt::format("{} {} ({:.0f}%)", index > 0 ? "," : "", functions[index].name,
                        costs.percentOf(functions[index].cost.total()));
  }
  return text + ".";
}

struct CostliestLine {
  const frame::Event& event;
  const frame::StageProfile& stage;
  measure::HotLine hot;
  size_t sharers;
  /// In all of those.
  double ms;
  /// Whether it is added to its event's own finding.
  bool isDetail;

  Words words(const Facts& facts) const {
    std::string time = ms > 0 ? fmt::format(", about {} ms", msText(ms)) : "";
    if (sharers > 1)
      time += fmt::format("{} in the {} that run it", ms > 0 ? "" : ",", counted(sharers, nameOf(event.kind)));
    const shader::Cost& cost = hot.line->cost;
    const std::string measured = hot.measured ? fmt::format(" and {:.0f}% of its measured time", hot.percent) : "";
    const std::string summary = fmt::format("line {} of the {} shader is {:.0f}% of its modelled cost{}{} ({})",
                                            hot.line->line, stageName(stage.code.stage),
                                            stage.costs.percentOf(cost.total()), measured, time, costPartsText(cost));
    Words words{
        isDetail ? fmt::format("Hottest: {}:", summary) : fmt::format("{}: {}.", facts.model.nameOf(event), summary),
        {truncateToWidth(sourceExcerpt(shader::LineIndex(stage.code.source), hot.line->line), 120)}};
    if (std::string held = functionsOnLine(stage.costs, hot.line->line); !held.empty())
      words.details = {std::move(held)};
    const LineOrigins origins(facts.model, stage.code);
    const capture::StackFrame* place = origins.of(*hot.line).place;
    if (place && !isDetail) {
      // The finding shows its source already.
      if (place->source.starts_with(words.details[0].substr(0, kSameStart))) words.details.clear();
    } else if (const std::string origin = origins.textOf(*hot.line); !origin.empty()) {
      words.details.push_back(fmt::format("That line is {}.", origin));
    }
    return words;
  }
};

}  // namespace

void hotLine(const Facts& facts, Findings& findings) {
  std::set<std::pair<EventId, shader::Stage>> told;
  for (const frame::ShaderProfile& profile : facts.shaders) {
    const frame::Event& event = facts.model.event(profile.event);
    for (const frame::StageProfile& stage : profile.stages) {
      const double share = shareOfEvent(profile, stage);
      for (const measure::HotLine& hot : measure::rankLines(stage, share >= kLeastShareOfEvent ? 1 : 0)) {
        const Sharers sharers = sharersOf(facts, event, stage.code.stage);
        const bool isNew = told.emplace(sharers.first, stage.code.stage).second;
        const auto existing = std::ranges::find_if(findings, [&](const Finding& finding) {
          return finding.event == event.id && finding.basis == Basis::Measured;
        });
        const capture::StackFrame* place = LineOrigins(facts.model, stage.code).of(*hot.line).place;
        CostliestLine line{
            event, stage, hot, sharers.count, hot.percent / 100 * share * sharers.ms, existing != findings.end()};
        if (line.isDetail) existing->evidence.emplace_back(line);
        // A line that the user wrote is a place to go to, apart from the draw's.
        if (!isNew || (line.isDetail && !place)) continue;
        const double mostMs = line.isDetail && sharers.count == 1 && existing->atMost
                                  ? existing->savedMs.value_or(stats::Interval{}).value
                                  : sharers.ms;
        line.isDetail = false;
        findings.push_back({.kind = "hot-line",
                            .evidence = {line},
                            .event = event.id,
                            .basis = Basis::Modelled,
                            .atMost = line.ms > 0});
        if (line.ms > 0) findings.back().savedMs = {std::min(line.ms, mostMs), 0, sharers.ms};
        if (place) findings.back().source = *place;
      }
    }
  }
}

}  // namespace framescope::advise
