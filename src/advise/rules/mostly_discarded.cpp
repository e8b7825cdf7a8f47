// A draw that shades many fragments only to discard them.
#include "advise/wording.hpp"
#include "base/units.hpp"
#include "measure/savings.hpp"

namespace framescope::advise {
namespace {

constexpr double kMostShareDiscarded = 0.6;

struct Discarded {
  const frame::StageProfile& stage;
  EventId event;
  uint64_t count = 0;
  /// Of the statement that discards most.
  uint32_t line = 0;

  double share() const { return static_cast<double>(count) / static_cast<double>(stage.costs.invocations); }

  Words words(const Facts& facts) const {
    const double ms = medianMs(facts.timing, event);
    return {fmt::format("{}: {} of its {} are discarded", placeText(facts.model, {event}), shareText(share(), 0),
                        counted(stage.costs.invocations, "fragment")),
            {fmt::format("It takes {} ms, {}. Line {} of the fragment shader:", msText(ms), frameShareText(facts, ms),
                         line),
             truncateToWidth(sourceExcerpt(shader::LineIndex(stage.code.source), line), 120),
             "Each of those is rasterised and shaded up to there. Fit the quads or triangles to what they show, in the "
             "mesh or in the vertex shader."}};
  }
};

}  // namespace

void mostlyDiscarded(const Facts& facts, Findings& findings) {
  for (const frame::ShaderProfile& profile : facts.shaders) {
    for (const frame::StageProfile& stage : profile.stages) {
      Discarded discarded{stage, profile.event};
      uint64_t most = 0;
      for (const shader::StatementProfile& statement : stage.costs.statements) {
        if (statement.kind != "discard") continue;
        discarded.count += statement.executions.lanes;
        if (statement.executions.lanes > most) discarded.line = statement.position.line;
        most = std::max(most, statement.executions.lanes);
      }
      if (discarded.count == 0 || discarded.share() < kMostShareDiscarded ||
          !isHot(facts.model, facts.timing, facts.model.event(profile.event)))
        continue;
      const double wholeMs = std::min(medianMs(facts.timing, profile.event), oneFrameMs(facts.model, facts.timing));
      findings.push_back({.kind = "mostly-discarded",
                          .evidence = {discarded},
                          .event = profile.event,
                          .savedMs = {{discarded.share() * wholeMs, 0, wholeMs}},
                          .atMost = true,
                          .isCause = true});
    }
  }
}

}  // namespace framescope::advise
