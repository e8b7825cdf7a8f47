#include <algorithm>
#include <cmath>

#include "base/units.hpp"
#include "measure/bound.hpp"
#include "report/analysis.hpp"
#include "report/figures.hpp"
#include "report/findings.hpp"
#include "webgpu/model/model.hpp"

namespace framescope::report {
namespace {

using frame::Probes;
using measure::Bound;
using measure::Cell;
using measure::ExperimentResult;

/// Advice that saves less of the frame is not worth a line.
constexpr double kLeastShareSaved = 0.01;
constexpr size_t kOtherFixesListed = 2;

/// Costliest first. Work that recurs is taken from one frame: a middling one, since the costliest is often noise.
std::vector<const frame::Event*> hotWork(const webgpu::Model& model, const measure::Timing& timing) {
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

struct Fix {
  const ExperimentResult* result;
  const Cell* cell;
  stats::Interval savedMs;
};

class Adviser {
 public:
  Adviser(const webgpu::Model& model, const measure::Timing& timing, const measure::Analysis& analysis)
      : model_(model), timing_(timing), analysis_(analysis), frameMs_(oneFrameMs(model, timing)) {}

  Finding ofHotEvent(const frame::Event& event) const {
    const Bound bound = boundOf(analysis_, event);
    const double ms = medianMs(timing_, event.id);
    Finding finding{.kind = event.kind == frame::EventKind::Draw ? "hot-draw" : "hot-dispatch",
                    .event = event.id,
                    .basis = "measured"};
    finding.text =
        placeOf({event.id}) + ": " + (bound == Bound::Unclear ? "" : fmt::format("{}-bound; ", nameOf(bound)));
    const std::string cost = fmt::format("{} ms, {}", msText(ms), shareOfFrame(ms));
    const std::vector<Fix> fixes = fixesFor(event, bound);
    if (fixes.empty() || !addresses(*fixes[0].result, bound)) {
      finding.text += "it takes " + cost;
      // Or the frame's costliest draw would rank below every small saving.
      const stats::Estimate whole = timing_.events.at(event.id).ms.value_or(stats::Estimate{});
      finding.savedMs = {std::min(whole.median, frameMs_), std::min(whole.low, frameMs_), whole.high};
      finding.atMost = true;
      finding.details.push_back(fmt::format("In {}: {}.", model_.nameOf(model_.event(event.pass)), workText(event)));
    } else {
      lead(finding, fixes[0]);
      finding.details.push_back(
          fmt::format("It takes {}, in {}: {}.", cost, model_.nameOf(model_.event(event.pass)), workText(event)));
    }
    for (size_t rank = finding.experiment.empty() ? 0 : 1, listed = 0;
         rank < fixes.size() && listed < kOtherFixesListed; ++rank) {
      if (fixes[rank].result->experiment->advice.empty()) continue;
      finding.details.push_back(fmt::format("Or: {}.", fixText(fixes[rank])));
      ++listed;
    }
    if (bound == Bound::Vertex) finding.details.emplace_back(vertexAdvice(event));
    if (bound == Bound::Fragment || bound == Bound::Compute)
      finding.details.push_back(
          fmt::format("`framescope shader FILE --event {}` shows which lines cost most.", event.id));
    return finding;
  }

  /// A change to several draws or passes at once, unless most of it is saved in one hot draw.
  std::optional<Finding> ofWholeChange(const ExperimentResult& result, const std::vector<Finding>& findings) const {
    const std::optional<Fix> fix = fixFrom(result, result.total, result.totalOf);
    if (!fix || result.experiment->advice.empty()) return std::nullopt;
    for (const Finding& other : findings) {
      const auto cell = result.cells.find(other.event);
      if (other.kind != "hot-draw" || cell == result.cells.end()) continue;
      const std::optional<Fix> alone = fixFrom(result, cell->second, {&other.event, 1});
      if (alone && alone->savedMs.value > 0.8 * fix->savedMs.value) return std::nullopt;
    }

    Finding finding{.kind = "frame-change",
                    .event = result.totalOf.size() == 1 ? result.totalOf[0] : 0,
                    .text = placeOf(result.totalOf) + ": ",
                    .basis = "measured"};
    lead(finding, *fix);
    return finding;
  }

 private:
  static bool addresses(const ExperimentResult& result, Bound bound) {
    const Probes probes = result.experiment->probes;
    return bound == Bound::Unclear || (bound == Bound::Texture && probes == Probes::Textures) ||
           (bound == Bound::Bandwidth && probes == Probes::Bandwidth) ||
           (bound == Bound::Fragment && probes == Probes::Shading);
  }

  std::optional<Fix> fixFrom(const ExperimentResult& result, const Cell& cell, std::span<const EventId> events) const {
    std::optional<stats::Interval> saved = savedMs(timing_, cell, events);
    if (!saved || !cell.faster()) return std::nullopt;
    const double frames = &cell == &result.total ? model_.framesOrOne() : 1;
    saved = {saved->value / frames, saved->low / frames, saved->high / frames};
    if (saved->value < kLeastShareSaved * frameMs_) return std::nullopt;
    return Fix{&result, &cell, *saved};
  }

  /// Those that go to the cause first, each kind by its saving.
  std::vector<Fix> fixesFor(const frame::Event& event, Bound bound) const {
    std::vector<Fix> fixes;
    for (const ExperimentResult& result : analysis_.results) {
      if (event.kind != frame::EventKind::Draw || result.experiment->probes == Probes::Rasterisation) continue;
      if (const auto fix = fixFrom(result, result.cells.at(event.id), {&event.id, 1})) fixes.push_back(*fix);
    }
    std::ranges::stable_sort(fixes, std::greater(), [&](const Fix& fix) {
      return std::pair(addresses(*fix.result, bound), fix.savedMs.value);
    });
    return fixes;
  }

  std::string vertexAdvice(const frame::Event& draw) const {
    constexpr uint64_t kFewVertices = 100;
    const auto found = analysis_.counters.find(draw.id);
    const frame::DrawCounters* counters = found == analysis_.counters.end() ? nullptr : &found->second;
    if (counters && counters->vertices < kFewVertices)
      return "With so few vertices, this is likely the fixed cost of any draw.";
    if (counters && counters->fragments && *counters->fragments < counters->primitives)
      return "It has more primitives than fragments, so most cover no pixel. Use a coarser mesh, or cull what is not "
             "seen.";
    return "Draw fewer vertices or instances, or simplify the vertex shader.";
  }

  std::string placeOf(const std::vector<EventId>& events) const {
    const frame::Event& first = model_.event(events[0]);
    if (events.size() > 1) return "Over " + counted(events.size(), nameOf(first.kind));
    std::string name = model_.nameOf(first);
    // Some engines label only their passes.
    if (first.isWork() && name == nameOf(model_.call(first).op))
      name += " in " + model_.nameOf(model_.event(first.pass));
    return fmt::format("{} (event {})", name, first.id);
  }

  std::string shareOfFrame(double ms) const {
    return shareText(measure::shareOfFrame(model_, timing_, ms), 0) +
           (model_.frames() > 1 ? " of a frame" : " of the frame");
  }

  std::string fixText(const Fix& fix) const {
    const std::string_view advice = fix.result->experiment->advice;
    const std::string saving = fmt::format("{} ms ({} to {}), {}", msText(fix.savedMs.value), msText(fix.savedMs.low),
                                           msText(fix.savedMs.high), shareOfFrame(fix.savedMs.value));
    if (advice.empty()) return "a cheaper fragment shader saves at most " + saving;
    const bool alone = fix.cell != &fix.result->total && (fix.cell->pictureChange || fix.result->changedDraws > 1);
    const std::string unseen = alone && fix.result->pictureChange ? "there was no time to draw it" : fix.result->unseen;
    const std::string price = priceText(alone ? fix.cell->pictureChange : fix.result->pictureChange, unseen);
    return fmt::format("{} saves {}{}{}", fmt::format(fmt::runtime(advice), fix.cell->changed), saving,
                       price.empty() ? "" : "; ", price);
  }

  void lead(Finding& finding, const Fix& fix) const {
    finding.text += fixText(fix);
    finding.experiment = fix.result->experiment->name;
    finding.savedMs = fix.savedMs;
    finding.atMost = fix.result->experiment->advice.empty();
  }

  std::string workText(const frame::Event& event) const {
    const auto found = analysis_.counters.find(event.id);
    if (found == analysis_.counters.end()) return model_.detailOf(event);
    const frame::DrawCounters& counters = found->second;
    std::string text = fmt::format("{}; {}", model_.detailOf(event), counted(counters.primitives, "primitive"));
    if (counters.fragments) text += ", " + counted(*counters.fragments, "fragment");
    if (const auto overdraw = overdrawOf(counters)) text += fmt::format(", overdraw {:.1f}x", *overdraw);
    return text;
  }

  const webgpu::Model& model_;
  const measure::Timing& timing_;
  const measure::Analysis& analysis_;
  double frameMs_;
};

}  // namespace

bool isHot(const webgpu::Model& model, const measure::Timing& timing, const frame::Event& event) {
  return event.isWork() && shareOfFrame(model, timing, medianMs(timing, event.id)) >= measure::kHotShare;
}

std::vector<Finding> experimentFindings(const webgpu::Model& model, const measure::Timing& timing,
                                        const measure::Analysis& analysis) {
  const Adviser adviser(model, timing, analysis);
  std::vector<Finding> findings;
  for (const frame::Event* event : hotWork(model, timing)) findings.push_back(adviser.ofHotEvent(*event));
  for (const ExperimentResult& result : analysis.results) {
    if (auto finding = adviser.ofWholeChange(result, findings)) findings.push_back(std::move(*finding));
  }
  return findings;
}

}  // namespace framescope::report
