// So many draws that making them is a cost of its own.
#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "advise/engine_cures.hpp"
#include "advise/page_finding.hpp"

namespace framescope::advise {
namespace {

constexpr double kManyDraws = 400;
/// In a smaller group, instancing is not worth the change.
constexpr double kFewestInstanced = 4;
/// A software GPU spends longer on setting up a draw than on so few vertices.
constexpr double kSmallDrawVertices = 1000;
constexpr size_t kGroupsListed = 3;

struct ManyDraws {
  const timeline::Page& page;
  /// All in one frame.
  double draws = 0;
  double instanced = 0;
  double bundled = 0;
  double scriptMs = 0;
  size_t pipelines = 0;
  /// Those that could each be one draw, the largest first.
  std::vector<const timeline::DrawGroup*> groups;

  std::string likenessText(const timeline::DrawGroup& group) const {
    if (const timeline::SubjectTally* tally = page.recording.subjectOf(group))
      return ", such as " + tally->subject.name();
    return group.name.empty() ? "" : ", with '" + group.name + "'";
  }

  Words words() const {
    Words words{eachFrameText(page, draws, "draw")};
    if (instanced >= draws / 4) {
      words.text +=
          fmt::format(", of which {} repeat {}: instancing would make them {}", countText(std::llround(instanced)),
                      groups.size() == 1 ? "one geometry with one pipeline"
                                         : countText(groups.size()) + " pairs of geometry and pipeline",
                      counted(groups.size(), "draw"));
    } else {
      words.text += fmt::format(", with {}; few share their geometry and textures", counted(pipelines, "pipeline"));
    }
    words.details.push_back(fmt::format(
        "Making them takes about {} ms of script{}.", msText(scriptMs),
        page.callsMs ? fmt::format(", and the browser's GPU process takes {} ms for all calls", msText(*page.callsMs))
                     : ""));
    for (const timeline::DrawGroup* group : std::span(groups).first(std::min(groups.size(), kGroupsListed))) {
      words.details.push_back(fmt::format("{} of {} vertices each{}.",
                                          counted(std::llround(page.perCensusFrame(group->draws)), "draw"),
                                          countText(std::llround(group->vertices)), likenessText(*group)));
    }
    const bool instances = instanced >= draws / 4;
    words.details.emplace_back(
        instances ? "Draw each group once with an instance count, and put what differs in an instance buffer."
                  : "Merge the meshes that share a material into one buffer, and cull what is not seen.");
    if (const std::string cure = engineCure(page.recording.engine, instances ? Cure::Instance : Cure::Merge);
        !cure.empty())
      words.details.back() += " " + cure;
    if (instances && page.recording.softwareAdapter)
      words.details.emplace_back(
          "A software GPU may draw instances no faster, so count only on the script and the calls.");
    if (bundled >= draws / 4)
      words.details.push_back(
          fmt::format("Or: {} are the same commands in every frame, so a render bundle could record them once.",
                      countText(std::llround(bundled))));
    return words;
  }
};

/// The draws of passes that came again, unchanged, in each row of the census.
double repeatedDraws(const timeline::Page& page) {
  const timeline::Census& census = page.recording.census;
  std::map<int64_t, std::set<int64_t>> rowsByHash;
  for (const timeline::PassTally& pass : census.passes) rowsByHash[pass.hash].insert(pass.row);
  double draws = 0;
  for (const timeline::PassTally& pass : census.passes)
    draws += census.rows > 1 && static_cast<double>(rowsByHash[pass.hash].size()) >= census.rows ? pass.draws : 0;
  return page.perCensusFrame(draws);
}

}  // namespace

void manyDraws(const timeline::Page& page, Findings& findings) {
  ManyDraws many{.page = page, .bundled = repeatedDraws(page)};
  std::set<int64_t> pipelines;
  const timeline::Place* place = nullptr;
  std::map<std::pair<std::string, uint32_t>, double> drawsByLine;
  double smallDraws = 0;
  for (const timeline::DrawGroup& group : page.recording.census.groups) {
    const double draws = page.perCensusFrame(group.draws);
    many.draws += draws;
    pipelines.insert(group.pipeline);
    // The line that most of them come from.
    if (const timeline::Place* own = placeOfDraws(page.recording, group)) {
      const double sum = drawsByLine[{own->url, own->line}] += draws;
      if (!place || sum > drawsByLine[{place->url, place->line}]) place = own;
    }
    if (group.vertices <= kSmallDrawVertices) smallDraws += draws;
    if (draws < kFewestInstanced) continue;
    many.instanced += draws;
    many.groups.push_back(&group);
  }
  if (many.draws < kManyDraws) return;
  many.pipelines = pipelines.size();
  std::ranges::stable_sort(many.groups, std::greater(), &timeline::DrawGroup::draws);
  many.scriptMs = page.usual.time.scriptMs;
  if (const timeline::Thread* thread = timeline::leadingThread(page.recording); thread && !page.steadySpans.empty())
    many.scriptMs = timeUnderOrInApi(*thread, page.steadySpans, drawingFunction(page)) /
                    static_cast<double>(page.steadySpans.size());

  const double share =
      many.instanced >= many.draws / 4 ? (many.instanced - static_cast<double>(many.groups.size())) / many.draws : 1;
  const double gpuMs =
      std::max(page.loads.gpu, page.reason == timeline::Page::Reason::WaitsForBrowser ? page.usual.ms : 0);
  const timeline::Loads saved{
      .script = share * many.scriptMs,
      .calls = share * page.loads.calls,
      .gpu = page.recording.softwareAdapter ? std::min(share, smallDraws / many.draws) * gpuMs : 0};
  findings.push_back(pageFinding("many-draws", many, page, saved, saved.script + saved.calls, place));
}

}  // namespace framescope::advise
