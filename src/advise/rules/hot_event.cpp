// A draw or dispatch that takes much of the frame: what limits it, and the experiments that helped.
#include <algorithm>
#include <cmath>

#include "advise/engine_cures.hpp"
#include "advise/fix.hpp"
#include "advise/ranking.hpp"
#include "advise/wording.hpp"
#include "base/units.hpp"
#include "measure/bound.hpp"
#include "measure/object_costs.hpp"
#include "measure/savings.hpp"

namespace framescope::advise {
namespace {

using frame::Probes;
using measure::Bound;

constexpr size_t kOtherFixesListed = 2;

struct HotEvent {
  const frame::Event& event;
  Bound bound;
  /// Null unless it is a draw that was counted.
  const frame::DrawCounters* counters;
  /// The one that goes to the cause, and some more.
  std::optional<Fix> lead;
  std::vector<Fix> others;

  Words words(const Facts& facts) const {
    const double ms = medianMs(facts.timing, event.id);
    const std::string cost = fmt::format("{} ms, {}", msText(ms), frameShareText(facts, ms));
    const std::string work = fmt::format("{}: {}.", facts.model.nameOf(facts.model.event(event.pass)), workText(facts));
    Words words{fmt::format("{}: {}{}", placeText(facts.model, {event.id}),
                            bound == Bound::Unclear ? "" : fmt::format("{}-bound; ", nameOf(bound)),
                            lead ? lead->text(facts) : "it takes " + cost),
                {lead ? fmt::format("It takes {}, in {}", cost, work) : "In " + work}};
    for (const Fix& fix : others) words.details.push_back(fmt::format("Or: {}.", fix.text(facts)));
    if (bound == Bound::Texture && lead && lead->onlyDiagnoses())
      words.details.emplace_back("Take fewer samples, or take them from smaller textures or ones with mipmaps.");
    if (bound == Bound::Vertex) words.details.emplace_back(vertexAdvice());
    if (const capture::Subject* subject = facts.model.subjectOf(event)) addEngineWords(facts, *subject, words);
    if (bound == Bound::Fragment || bound == Bound::Compute)
      words.details.push_back(
          fmt::format("`framescope shader FILE --event {}` shows which lines cost most.", event.id));
    return words;
  }

  void addEngineWords(const Facts& facts, const capture::Subject& subject, Words& words) const {
    for (const measure::SubjectCost& cost : subjectCosts(facts.model, facts.timing, measure::SummedBy::Object)) {
      if (cost.subject->objectId == subject.objectId && cost.draws > 1.5)
        words.details.push_back(fmt::format("The object's {} take {} ms together.",
                                            counted(std::llround(cost.draws), "draw"), msText(cost.ms)));
    }
    if (bound == Bound::Unclear && subject.role.empty()) return;
    const std::string cure = engineCure(facts.model.origins().engine, subject, bound == Bound::Vertex);
    if (!cure.empty()) words.details.push_back(cure);
  }

  std::string workText(const Facts& facts) const {
    std::string text = facts.model.detailOf(event);
    if (!counters) return text;
    text += "; " + counted(counters->primitives, "primitive");
    if (counters->fragments) text += ", " + counted(*counters->fragments, "fragment");
    if (const auto overdraw = measure::overdrawOf(*counters)) text += fmt::format(", overdraw {:.1f}x", *overdraw);
    return text;
  }

  const char* vertexAdvice() const {
    constexpr uint64_t kFewVertices = 100;
    if (counters && counters->vertices < kFewVertices)
      return "With so few vertices, this is likely the fixed cost of any draw.";
    if (counters && counters->fragments && *counters->fragments < counters->primitives)
      return "It has more primitives than fragments, so most cover no pixel. Use a coarser mesh, or cull what is not "
             "seen.";
    return "Draw fewer vertices or instances, or simplify the vertex shader.";
  }
};

/// Costliest first. Work that recurs is taken from one frame: a middling one, since the costliest is often noise.
std::vector<const frame::Event*> hotWork(const frame::Model& model, const measure::Timing& timing) {
  std::vector<const frame::Event*> work = costliestWork(model, timing);
  std::erase_if(work, [&](const frame::Event* event) { return !isHot(model, timing, *event); });
  std::map<std::pair<ObjectId, std::string>, std::vector<uint32_t>> framesByCost;
  const auto framesOf = [&](const frame::Event* event) -> std::vector<uint32_t>& {
    return framesByCost[{model.pipeline(*event), model.nameOf(*event)}];
  };
  for (const frame::Event* event : work) framesOf(event).push_back(event->frame);
  std::erase_if(work, [&](const frame::Event* event) {
    const std::vector<uint32_t>& frames = framesOf(event);
    return event->frame != frames[frames.size() / 2];
  });
  return work;
}

bool addresses(const Fix& fix, Bound bound) {
  const Probes probes = fix.result->experiment->probes;
  return bound == Bound::Unclear || (bound == Bound::Texture && probes == Probes::Textures) ||
         (bound == Bound::Bandwidth && probes == Probes::Bandwidth) ||
         (bound == Bound::Fragment && probes == Probes::Shading);
}

HotEvent judgeHotEvent(const Facts& facts, const frame::Event& event) {
  const auto counters = facts.analysis.counters.find(event.id);
  HotEvent hot{event, boundOf(facts.analysis, event),
               counters == facts.analysis.counters.end() ? nullptr : &counters->second};
  std::vector<Fix> fixes;
  for (const measure::ExperimentResult& result : facts.analysis.results) {
    if (result.experiment->probes == Probes::Rasterisation) continue;
    if (const auto fix = Fix::inDraw(facts, result, event.id)) fixes.push_back(*fix);
  }
  // Those that go to the cause first, advice before evidence, and then by the saving against the harm.
  std::ranges::stable_sort(fixes, std::greater(), [&](const Fix& fix) {
    return std::tuple(addresses(fix, hot.bound), !fix.onlyDiagnoses(),
                      worthOf(fix.savedMs.value, fix.onlyDiagnoses() ? 0 : fix.damage()));
  });
  for (const Fix& fix : fixes) {
    if (&fix == fixes.data() && addresses(fix, hot.bound)) {
      hot.lead = fix;
    } else if (!fix.onlyDiagnoses() && hot.others.size() < kOtherFixesListed) {
      hot.others.push_back(fix);
    }
  }
  return hot;
}

}  // namespace

void hotEvent(const Facts& facts, Findings& findings) {
  const double frameMs = oneFrameMs(facts.model, facts.timing);
  for (const frame::Event* event : hotWork(facts.model, facts.timing)) {
    const HotEvent hot = judgeHotEvent(facts, *event);
    // With no fix, all of its time is the ceiling. Or the frame's costliest draw would rank below every small saving.
    const stats::Estimate whole = facts.timing.events.at(event->id).ms.value_or(stats::Estimate{});
    findings.push_back({.kind = event->kind == frame::EventKind::Draw ? "hot-draw" : "hot-dispatch",
                        .evidence = {hot},
                        .event = event->id,
                        .basis = Basis::Measured,
                        .savedMs = {{std::min(whole.median, frameMs), std::min(whole.low, frameMs), whole.high}},
                        .atMost = true});
    if (hot.lead) hot.lead->lead(findings.back());
  }
}

}  // namespace framescope::advise
