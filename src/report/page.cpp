#include "report/page.hpp"

#include <algorithm>
#include <cmath>

#include "advise/page_wording.hpp"
#include "base/terminal.hpp"
#include "base/units.hpp"
#include "frame/sources.hpp"
#include "report/wrapped_text.hpp"

namespace framescope::report {
namespace {

using timeline::Limit;
using Reason = timeline::Page::Reason;

std::string rateText(const timeline::Page& page) {
  // Where half of the frames are hitches, the median is no usual frame.
  const bool byMedian = page.alike && page.intervalMs.median < 1.25 * page.usual.ms;
  const double ms = byMedian ? page.intervalMs.median : page.usual.ms, rate = ms > 0 ? 1000 / ms : 0;
  return fmt::format("{:.{}f} {}s a second", rate, rate < 10 ? 1 : 0, page.noun());
}

std::string limitText(const timeline::Page& page) {
  const auto part = [&](double ms) { return advise::partOfFrameText(page, std::min(ms, page.usual.ms)); };
  const std::string to = "this page to " + rateText(page);
  switch (page.reason) {
    case Reason::NoFrames:
      return "This page did not draw enough frames to have a frame rate";
    case Reason::KeepsUp:
      return fmt::format("Nothing limits this page's frame rate: it keeps up with the display, at {}", rateText(page));
    case Reason::PacesItself:
      return fmt::format("Nothing that was measured limits this page: it chooses to wait for most of each {} ms {}",
                         msText(page.usual.ms), page.noun());
    case Reason::BrowserWork:
      return fmt::format(
          "The browser's own work on the page's thread, such as style, layout and painting, limits {}: it takes {}", to,
          part(page.usual.time.browserMs));
    case Reason::OtherThread:
      return fmt::format("Script in {} limits {}: it runs for {}", page.thread->name, to, part(page.loads.script));
    case Reason::WaitsForBrowser:
      return fmt::format("The GPU seems to limit {}: the page is mostly idle, waiting for {}{}", to,
                         page.presents ? "the browser to show its frames" : "its results",
                         page.usual.gpuMs ? ", though its own GPU work is short" : "");
    case Reason::Load:
      break;
  }
  if (page.limit == Limit::Script) return fmt::format("Script limits {}: it runs for {}", to, part(page.loads.script));
  if (page.limit == Limit::Blocking)
    return fmt::format("Waiting for answers from the GPU's process limits {}: it takes {}", to,
                       part(page.loads.blocking));
  if (page.limit == Limit::Calls)
    return fmt::format("The number and size of its calls limit {}: the browser's GPU process works on them for {}", to,
                       part(page.loads.calls));
  return fmt::format("The GPU limits {}: it works for {}{}", to, page.gpuAtMost ? "at least " : "",
                     part(page.loads.gpu));
}

std::string sentenceOf(const timeline::Page& page, std::span<const results::Finding> findings) {
  const auto has = [&](std::string_view kind) {
    return std::ranges::any_of(findings,
                               [&](const results::Finding& each) { return each.kind == kind && !each.minor; });
  };
  if (has("page-error")) {
    return page.frames.empty()
               ? "This page has an error, and draws no frames."
               : fmt::format("This page has an error, so its {} may not be all that it means to do.", rateText(page));
  }
  std::vector<std::string> faults;
  const bool stutters =
      findings.empty() ? page.intervalMs.max > page.intervalMs.median + 100 && !page.hitches.empty() : has("hitch");
  if (stutters) faults.push_back(fmt::format("stutters for up to {} ms", msText(page.intervalMs.max)));
  if (has("leak")) faults.emplace_back("leaks GPU objects");
  if (faults.empty()) return limitText(page) + ".";
  const std::string fault = faults.size() == 1 ? faults[0] : faults[0] + " and " + faults[1];
  if (page.reason == Reason::KeepsUp)
    return fmt::format("This page mostly keeps up with the display, at {}, but it {}.", rateText(page), fault);
  return fmt::format("{}, and the page {}.", limitText(page), fault);
}

results::UsualFrame usualResult(const timeline::Page& page) {
  const auto& [number, span, ms, did, time, waiting, gpuMs] = page.usual;
  const auto ifProfiled = [&](double value) {
    return timeline::leadingThread(page.recording) ? std::optional(value) : std::nullopt;
  };
  return {time.scriptMs,
          did.blockedMs,
          ifProfiled(time.garbageMs),
          ifProfiled(time.browserMs),
          page.callsMs,
          page.gpuAtMost ? std::nullopt : gpuMs,
          page.gpuAtMost ? gpuMs : std::nullopt,
          ifProfiled(time.ownMs),
          did.submits,
          did.uploads,
          did.uploadBytes,
          did.made,
          page.trips};
}

}  // namespace

results::Page pageResult(const timeline::Page& page, std::span<const results::Finding> findings) {
  results::Page result{.limit = std::string(nameOf(page.limit)),
                       .text = sentenceOf(page, findings),
                       .unit = std::string(page.noun()),
                       .frames = page.frames.size()};
  if (page.frames.empty()) return result;
  result.seconds = (page.frames.back().endMs() - page.frames.front().span.startMs) / 1000;
  result.intervalMs = {page.intervalMs.median, page.intervalMs.p95, page.intervalMs.p99, page.intervalMs.max};
  result.usual = usualResult(page);
  for (const timeline::Hitch& hitch : page.hitches) {
    result.hitches.push_back(
        {hitch.frame.number, hitch.frame.ms, std::string(nameOf(hitch.cause)), advise::hitchText(hitch)});
    if (hitch.place) result.hitches.back().source = frame::sourceOf(*hitch.place);
  }
  result.unknown = page.recording.unknown;
  if (!page.alike)
    result.unknown.emplace_back(
        "The page's work was not seen to repeat, so each submit counts as a unit. If it does repeat, watch it for "
        "longer, with `profile --watch`.");
  if (!page.usual.gpuMs)
    result.unknown.emplace_back(
        "The running page's GPU time is unknown: the browser gave no timer, or the work never ran.");
  return result;
}

std::string pageText(const results::Page& page) {
  const size_t width = isTerminal(Stream::Out) ? std::max<size_t>(terminalWidth(), 40) : SIZE_MAX;
  std::string text = styled(wrappedText(printable(page.text), 0, width), Style::Bold) + "\n";
  if (!page.intervalMs || !page.usual) return text;
  const auto& [median, p95, p99, longest] = *page.intervalMs;
  text += fmt::format("Watched {} in {:.1f} s: the median took {} ms, the 95th percentile {} and the longest {}.\n",
                      counted(page.frames, page.unit), page.seconds, msText(median), msText(p95), msText(longest));
  const results::UsualFrame& usual = *page.usual;
  const std::pair<const char*, std::optional<double>> parts[] = {
      {"script", usual.scriptMs},        {"blocked", usual.blockedMs},   {"garbage", usual.garbageMs},
      {"browser", usual.browserMs},      {"GPU process", usual.callsMs}, {"GPU", usual.gpuMs},
      {"GPU at most", usual.gpuAtMostMs}};
  std::string list;
  for (const auto& [name, ms] : parts) {
    if (ms && *ms >= 0.05) list += fmt::format("{}{} {:.1f}", list.empty() ? "" : ", ", name, *ms);
  }
  if (!list.empty()) text += fmt::format("Milliseconds of a usual {}: {}.\n", page.unit, list);
  for (const std::string& unknown : page.unknown)
    text += styled(wrappedText(printable(unknown), 0, width), Style::Dim) + "\n";
  return text;
}

std::string softwareNote(bool software) {
  return software ? "It ran on a software GPU, whose times say little of a real one's. Counts, script and calls carry "
                    "over, and so come first.\n"
                  : "";
}

}  // namespace framescope::report
