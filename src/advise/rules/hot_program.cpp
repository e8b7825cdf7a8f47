// The WebGL programs, or an engine's objects, that take the most of the GPU's time, by timers in the running page.
// A replay's findings take their place, where there is one.
#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "advise/engine_cures.hpp"
#include "advise/page_finding.hpp"
#include "measure/object_costs.hpp"

namespace framescope::advise {
namespace {

constexpr double kLeastShareOfProgram = 0.1;
constexpr double kQuadVertices = 6;
constexpr size_t kMostProgramsTold = 3;
constexpr double kFewObjectVertices = 100;
constexpr const char* kHowToTell =
    "Try a canvas of half the size. If the time falls, the cost is in the fragment shader, and otherwise in the number "
    "of vertices.";

struct HotProgram {
  const timeline::Page* page;
  const timeline::DrawGroup* costliest;
  /// In one frame, and of all the draws that were timed.
  double draws = 0;
  double share = 0;

  double ms() const { return share * page->usual.gpuMs.value_or(0); }

  Words words() const {
    const std::string name = costliest->name.empty() ? "one program" : "'" + costliest->name + "'";
    Words words{
        fmt::format("{} with {} take{} {} ms, {} of the GPU's time", eachFrameText(*page, draws, "draw"), name,
                    std::llround(draws) == 1 ? "s" : "", msText(ms()), shareText(share, 0)),
        {fmt::format("The costliest draws {} vertices to a viewport of {} pixels.",
                     countText(std::llround(costliest->vertices)), countText(std::llround(costliest->pixels))),
         costliest->vertices <= kQuadVertices ? "With so few vertices, the cost is in its pixels. Draw it to a smaller "
                                                "target or less often, or simplify its fragment shader."
                                              : kHowToTell}};
    if (!page->recording.subjectOf(*costliest))
      addCaller(words.details, page->recording.findSite(costliest->site), true);
    return words;
  }
};

struct HotObject {
  const timeline::Page* page;
  measure::SubjectCost cost;

  Words words() const {
    const capture::Subject& subject = *cost.subject;
    Words words{fmt::format("{} takes {} ms, {} of the GPU's time", subject.name(), msText(cost.ms),
                            shareText(cost.ms / page->usual.gpuMs.value_or(cost.ms), 0))};
    for (const auto& [role, ms] : cost.msByRole) {
      if (cost.msByRole.size() > 1)
        words.details.push_back(fmt::format("{} ms {}.", msText(ms), role.empty() ? "as it is seen" : "for " + role));
    }
    const timeline::DrawGroup* own = nullptr;
    for (const timeline::DrawGroup& group : page->recording.census.groups) {
      const timeline::SubjectTally* tally = page->recording.subjectOf(group);
      if (tally && &tally->subject == &subject) own = &group;
    }
    if (own) {
      words.details.push_back(fmt::format("It draws {} vertices to a viewport of {} pixels.",
                                          countText(std::llround(own->vertices)),
                                          countText(std::llround(own->pixels))));
    }
    const bool inPixels = own && own->vertices < kFewObjectVertices, inVertices = own && own->vertices > own->pixels;
    if (!inPixels && !inVertices && subject.role.empty()) words.details.emplace_back(kHowToTell);
    for (const bool forVertices : {false, true}) {
      const std::string cure = engineCure(page->recording.engine, subject, forVertices);
      const bool applies = forVertices ? !inPixels : !inVertices;
      if (applies && !cure.empty() && std::ranges::count(words.details, cure) == 0) words.details.push_back(cure);
    }
    return words;
  }
};

/// Gives their ids.
std::set<uint32_t> addHotObjects(const timeline::Page& page, double gpuMs, Findings& findings) {
  std::set<uint32_t> told;
  for (const measure::SubjectCost& cost : subjectCosts(page, measure::SummedBy::Object)) {
    if (cost.ms < kLeastShareOfProgram * gpuMs || told.size() == kMostProgramsTold) break;
    findings.push_back(pageFinding("hot-draw", HotObject{&page, cost}, page, {.gpu = cost.ms}, 0, cost.place));
    findings.back().isGpuTime = true;
    told.insert(cost.subject->objectId);
  }
  return told;
}

}  // namespace

void hotProgram(const timeline::Page& page, Findings& findings) {
  if (page.limit != timeline::Limit::Gpu || !page.usual.gpuMs) return;
  const std::set<uint32_t> told = addHotObjects(page, *page.usual.gpuMs, findings);
  std::map<int64_t, HotProgram> byProgram;
  double totalMs = 0;
  for (const timeline::DrawGroup& group : page.recording.census.groups) {
    totalMs += group.gpuMs;
    const timeline::SubjectTally* tally = page.recording.subjectOf(group);
    if (tally && told.contains(tally->subject.objectId)) continue;
    HotProgram& program = byProgram.try_emplace(group.pipeline, HotProgram{&page, &group}).first->second;
    if (group.gpuMs > program.costliest->gpuMs) program.costliest = &group;
    program.draws += page.perCensusFrame(group.draws);
    program.share += group.gpuMs;
  }
  // Clears and copies have no timers, and nor have the draws of a page that makes thousands.
  totalMs = std::max(totalMs, *page.usual.gpuMs / page.perCensusFrame(1));
  std::vector<HotProgram> programs;
  for (auto& [id, program] : byProgram) {
    program.share /= totalMs;
    if (program.share >= kLeastShareOfProgram) programs.push_back(program);
  }
  std::ranges::stable_sort(programs, std::greater(), &HotProgram::share);
  for (const HotProgram& program : std::span(programs).first(std::min(programs.size(), kMostProgramsTold))) {
    Finding& finding =
        findings.emplace_back(pageFinding(std::llround(program.draws) > 1 ? "hot-group" : "hot-draw", program, page,
                                          {.gpu = program.ms()}, 0, placeOfDraws(page.recording, *program.costliest)));
    finding.isGpuTime = true;
  }
}

}  // namespace framescope::advise
