// Draws or dispatches of one pipeline that are hot only together.
#include "advise/engine_cures.hpp"
#include "advise/wording.hpp"
#include "base/units.hpp"
#include "measure/savings.hpp"

namespace framescope::advise {
namespace {

constexpr double kLeastShareOfGroup = 0.15;

struct HotGroup {
  measure::PipelineCost cost;

  Words words(const Facts& facts) const {
    const frame::Event& event = *cost.costliest;
    Words words{
        fmt::format("{} of {} take {} ms together, {}", counted(cost.count, nameOf(event.kind)),
                    pipelineText(facts.model, event), msText(cost.ms), frameShareText(facts, cost.ms)),
        {fmt::format("None is hot alone: the costliest, event {}, takes {} ms ({}).", event.id,
                     msText(medianMs(facts.timing, event.id)), facts.model.detailOf(event)),
         fmt::format("A change to their shader helps them all, and `framescope shader FILE --event {}` shows its "
                     "lines. If each is tiny, make them fewer and larger.",
                     event.id)}};
    const capture::Subject* subject = facts.model.subjectOf(event);
    const bool hasCure = subject && (subject->role.empty() || subject->role == "shadow");
    const Cure cure = hasCure && subject->role.empty() ? Cure::Instance : Cure::Shadow;
    if (const std::string text = hasCure ? engineCure(facts.model.origins().engine, cure) : ""; !text.empty())
      words.details.push_back(text);
    return words;
  }
};

}  // namespace

void hotGroup(const Facts& facts, Findings& findings) {
  const auto isCool = [&](const frame::Event& event) { return !isHot(facts.model, facts.timing, event); };
  for (const measure::PipelineCost& cost : measure::costsByPipeline(facts.model, facts.timing, isCool)) {
    if (cost.count < 2 || shareOfFrame(facts.model, facts.timing, cost.ms) < kLeastShareOfGroup) continue;
    findings.push_back({.kind = "hot-group",
                        .evidence = {HotGroup{cost}},
                        .event = cost.costliest->id,
                        .basis = Basis::Measured,
                        .savedMs = {{cost.ms, 0, cost.ms}},
                        .atMost = true});
  }
}

}  // namespace framescope::advise
