// The WebGL programs that take the most of the GPU's time, by timers in the running page. WebGPU has replays for this.
#include <algorithm>
#include <cmath>
#include <map>

#include "advise/page_finding.hpp"

namespace framescope::advise {
namespace {

constexpr double kLeastShareOfProgram = 0.1;
constexpr double kQuadVertices = 6;
constexpr size_t kMostProgramsTold = 3;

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
                                              : "Try a canvas of half the size. If the time falls, the cost is in the "
                                                "fragment shader, and otherwise in the number of vertices."}};
    addCaller(words.details, page->recording.findSite(costliest->site), true);
    return words;
  }
};

}  // namespace

void hotProgram(const timeline::Page& page, Findings& findings) {
  if (page.limit != timeline::Limit::Gpu || !page.usual.gpuMs) return;
  std::map<int64_t, HotProgram> byProgram;
  double totalMs = 0;
  for (const timeline::DrawGroup& group : page.recording.census.groups) {
    HotProgram& program = byProgram.try_emplace(group.pipeline, HotProgram{&page, &group}).first->second;
    if (group.gpuMs > program.costliest->gpuMs) program.costliest = &group;
    program.draws += page.perCensusFrame(group.draws);
    program.share += group.gpuMs;
    totalMs += group.gpuMs;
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
    Finding& finding = findings.emplace_back(
        pageFinding(std::llround(program.draws) > 1 ? "hot-group" : "hot-draw", program, page, {.gpu = program.ms()}, 0,
                    timeline::usersPlace(page.recording.findSite(program.costliest->site))));
    finding.isGpuTime = true;
  }
}

}  // namespace framescope::advise
