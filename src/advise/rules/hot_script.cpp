// The functions that take the most of a frame, where script is what limits the page.
#include <algorithm>

#include "advise/page_finding.hpp"

namespace framescope::advise {
namespace {

constexpr size_t kFunctionsListed = 4;

struct HotScript {
  const timeline::Page& page;
  /// In one frame.
  timeline::HotFunctions hot;
  /// Whether the first is the user's.
  bool isUsers = true;

  const timeline::HotFunction& first() const { return isUsers ? hot.users[0] : hot.libraries[0]; }

  std::string listText(std::span<const timeline::HotFunction> functions) const {
    std::string text;
    for (const timeline::HotFunction& each : functions.first(std::min(functions.size(), kFunctionsListed))) {
      if (each.ms >= 0.03 * page.loads.script)
        text += fmt::format("{}{} {} ms", text.empty() ? "" : "; ", functionText(*each.place), msText(each.ms));
    }
    return text;
  }

  Words words() const {
    Words words{fmt::format("{} takes {}{}", functionText(*first().place), partOfFrameText(page, first().ms),
                            page.thread->leads ? "" : ", in " + page.thread->name)};
    if (const std::string text = listText(std::span(hot.users).subspan(isUsers ? 1 : 0)); !text.empty())
      words.details.push_back(fmt::format("Then, of your own: {}.", text));
    if (const std::string text = listText(std::span(hot.libraries).subspan(isUsers ? 0 : 1)); !text.empty())
      words.details.push_back(fmt::format("Inside libraries: {}.", text));
    if (page.thread->leads && page.usual.time.garbageMs > 0.1 * page.loads.script)
      words.details.push_back(
          fmt::format("Garbage collection takes {} ms more. Make fewer objects and arrays in each {}.",
                      msText(page.usual.time.garbageMs), page.noun()));
    words.details.push_back(
        fmt::format("Do less there, or do it less often{}. No change to shaders or textures helps with this.",
                    page.thread->leads ? ", or move it to a worker or a compute shader" : ""));
    return words;
  }
};

}  // namespace

void hotScript(const timeline::Page& page, Findings& findings) {
  if (!page.thread || page.limit == timeline::Limit::None || page.loads.script < 0.3 * page.usual.ms) return;
  const auto hasKind = [&](std::string_view kind) { return std::ranges::count(findings, kind, &Finding::kind) > 0; };
  HotScript script{
      page, hotFunctions(*page.thread, page.steadySpans, hasKind("many-draws") ? drawingFunction(page) : nullptr)};
  for (auto* list : {&script.hot.users, &script.hot.libraries}) {
    for (timeline::HotFunction& each : *list) each.ms /= static_cast<double>(page.steadySpans.size());
  }
  const auto topMs = [](const std::vector<timeline::HotFunction>& list) { return list.empty() ? 0 : list[0].ms; };
  script.isUsers = topMs(script.hot.users) >= 0.5 * topMs(script.hot.libraries);
  if (topMs(script.isUsers ? script.hot.users : script.hot.libraries) == 0) return;
  // The time in calls that another finding would remove is that finding's.
  const double toldMs =
      (hasKind("many-submits") || hasKind("many-draws") || hasKind("made-each-frame") ? page.usual.time.apiMs : 0) +
      (hasKind("many-submits") || hasKind("uploads") ? page.usual.time.uploadMs : 0);
  const double ms = std::min(script.first().ms, page.loads.script - toldMs);
  if (ms < 0.05 * page.usual.ms) return;
  findings.push_back(pageFinding("hot-script", script, page, {.script = ms}, ms, script.first().place));
}

}  // namespace framescope::advise
