#include "timeline/page.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "timeline/samples.hpp"

namespace framescope::timeline {
namespace {

constexpr double kSixtyHertzMs = 1000.0 / 60;
/// A slow frame among a page's first is its start-up.
constexpr size_t kStartUpFrames = 10;

/// By the nearest rank.
double percentile(std::vector<double> values, double share) {
  if (values.empty()) return 0;
  std::ranges::sort(values);
  return values[static_cast<size_t>(std::max(1.0, std::ceil(share * static_cast<double>(values.size())))) - 1];
}

std::vector<double> listOf(std::span<const Frame> frames,
                           const std::function<std::optional<double>(const Frame&)>& figure) {
  std::vector<double> values;
  for (const Frame& frame : frames) {
    if (const auto value = figure(frame)) values.push_back(*value);
  }
  return values;
}

Frame meanOf(std::span<const Frame> frames) {
  Frame mean;
  const auto count = static_cast<double>(frames.size());
  for (const Frame& frame : frames) {
    mean.ms += frame.ms / count;
    for (const auto part : {&ThreadTime::scriptMs, &ThreadTime::uploadMs, &ThreadTime::apiMs, &ThreadTime::garbageMs,
                            &ThreadTime::browserMs, &ThreadTime::ownMs})
      mean.time.*part += frame.time.*part / count;
    for (const auto part : {&Row::submits, &Row::uploads, &Row::uploadBytes, &Row::blockedMs, &Row::trips, &Row::tripMs,
                            &Row::made, &Row::compiles, &Row::drawingMs})
      mean.did.*part += frame.did.*part / count;
  }
  mean.waiting = static_cast<double>(std::ranges::count_if(frames, &Frame::waiting)) > 0.7 * count;
  return mean;
}

std::optional<double> callsMsOf(const Recording& recording, std::span<const Frame> all, double usualMs) {
  const Span& traced = recording.callsTraced;
  double ms = 0, count = 0;
  for (const Frame& frame : all) {
    if (frame.span.startMs < traced.startMs || frame.endMs() > traced.startMs + traced.ms) continue;
    // A compile is among the calls, and is no part of a usual frame.
    const bool compiled = std::ranges::any_of(all, [&](const Frame& other) {
      return other.did.compiles > 0 && other.number <= frame.number && frame.number <= other.number + 3;
    });
    if (compiled && (standsOut(frame.ms, usualMs) || frame.did.compiles == 0)) continue;
    ++count;
    for (const Span& call : recording.calls) {
      if (call.startMs >= frame.span.startMs && call.startMs < frame.endMs()) ms += call.ms;
    }
  }
  return count > 0 && ms > 0 ? std::optional(ms / count) : std::nullopt;
}

double scriptMsIn(const Thread& thread, std::span<const Span> spans) {
  const std::vector<Activity> activities = activitiesOf(thread);
  double total = 0;
  for (const Span& span : spans)
    eachSample(thread, span, [&](uint32_t node, double ms) { total += activities[node] == Activity::Script ? ms : 0; });
  return total / static_cast<double>(spans.size());
}

bool isTimed(const Frame& frame) { return frame.gpuMs.has_value(); }

void findGpuTime(Page& page, std::span<const Frame> frames) {
  std::vector<Frame> timed;
  std::ranges::copy_if(frames, std::back_inserter(timed), isTimed);
  if (timed.empty()) return;
  const std::vector<double> times = listOf(timed, &Frame::gpuMs);
  const double ms =
      page.alike ? percentile(times, 0.5) : std::reduce(times.begin(), times.end()) / static_cast<double>(times.size());
  // Timers on hundreds of tiny passes lengthen those frames.
  const double addedMs =
      page.presents || !page.alike ? 0 : std::max(0.0, percentile(listOf(timed, &Frame::ms), 0.5) - page.usual.ms);
  page.usual.gpuMs = std::min(ms, page.usual.ms);
  page.gpuDoubtMs = std::max(0.0, *page.usual.gpuMs - std::max(0.0, ms - addedMs - page.usual.did.drawingMs));
  page.gpuAtMost = page.gpuDoubtMs > 0.25 * *page.usual.gpuMs;
}

void findLoads(Page& page) {
  const Frame& usual = page.usual;
  const double gpuMs = std::max(0.0, usual.gpuMs.value_or(0) - (page.gpuAtMost ? page.gpuDoubtMs : 0));
  page.trips = !page.alike ? 0 : std::max(0.0, usual.did.trips - (page.presents ? 0 : 1));
  // A longer wait than this is for work of the GPU's that no timer covers, such as copies and video.
  constexpr double kLongestCrossingMs = 40;
  const double tripMs = std::min(usual.did.tripMs, gpuMs + kLongestCrossingMs * usual.did.trips);
  page.tripWasteMs = std::max(0.0, tripMs - gpuMs);
  const double waitedMs = usual.did.blockedMs + (page.trips >= 0.5 ? tripMs : 0);
  page.loads = {usual.time.scriptMs + usual.time.garbageMs, std::max(0.0, waitedMs - gpuMs), page.callsMs.value_or(0),
                gpuMs};
}

std::pair<Limit, Page::Reason> findLimit(Page& page) {
  using Reason = Page::Reason;
  const double ms = page.usual.ms;
  if (page.intervalMs.median <= 1.1 * page.refreshMs && ms <= 1.2 * page.refreshMs)
    return {Limit::None, Reason::KeepsUp};
  Loads& loads = page.loads;
  const double threadMs = loads.script + loads.blocking, greatest = std::max({threadMs, loads.calls, loads.gpu});
  if (page.usual.time.browserMs > std::max(0.4 * ms, threadMs) && std::max(loads.calls, loads.gpu) < 0.4 * ms) {
    loads.script += page.usual.time.browserMs;
    return {Limit::Script, Reason::BrowserWork};
  }
  // A frame that misses one tick of the display waits for the next.
  const double needed = std::max(0.4 * ms, std::min(0.6 * ms, ms - page.refreshMs));
  if (threadMs + loads.calls + loads.gpu >= needed) {
    if (greatest == threadMs) return {loads.script >= loads.blocking ? Limit::Script : Limit::Blocking, Reason::Load};
    return {greatest == loads.gpu ? Limit::Gpu : Limit::Calls, Reason::Load};
  }
  // A page that asks for every tick is not waiting for a worker, however busy that is.
  for (const Thread& thread : page.usual.waiting&& page.presents ? std::span<const Thread>() : page.recording.threads) {
    const double otherMs = thread.leads ? 0 : scriptMsIn(thread, page.steadySpans);
    if (otherMs < 0.6 * ms) continue;
    page.thread = &thread;
    loads.script = otherMs;
    return {Limit::Script, Reason::OtherThread};
  }
  if ((page.usual.waiting && page.presents) || page.usual.did.tripMs > 0.6 * ms)
    return {Limit::Gpu, Reason::WaitsForBrowser};
  return {Limit::None, Reason::PacesItself};
}

}  // namespace

std::string_view nameOf(Limit limit) {
  constexpr std::string_view kNames[] = {"none", "script", "blocking", "calls", "gpu"};
  return kNames[static_cast<size_t>(limit)];
}

Page::Page(const Recording& seen) : recording(seen), thread(leadingThread(seen)) {
  const Frames cut = framesOf(seen);
  presents = cut.presented;
  rowsInFrame = cut.rowsInEach;
  alike = cut.alike;
  const auto from =
      std::ranges::find_if(cut.all, [&](const Frame& frame) { return frame.span.startMs >= seen.fromMs; });
  const auto to = std::ranges::find_if(cut.all, [&](const Frame& frame) { return frame.endMs() > seen.toMs; });
  // Of a page that stopped before the watch, all that it did.
  const std::span<const Frame> watched(to - from >= 2 ? from : cut.all.begin(), to);
  if (watched.empty()) return;

  const double middleMs = percentile(listOf(watched, &Frame::ms), 0.5);
  std::vector<Frame> steady;
  std::vector<size_t> slow;
  for (const Frame& frame : watched) {
    const bool isLong = alike && standsOut(frame.ms, middleMs);
    const bool paused = !frame.waiting && frame.busyMs() + frame.gpuMs.value_or(0) + frame.did.tripMs < 0.5 * frame.ms;
    if (isLong && (paused || frame.number < kStartUpFrames)) continue;
    frames.push_back(frame);
    if (isLong) {
      slow.push_back(&frame - cut.all.data());
    } else {
      steady.push_back(frame);
      steadySpans.push_back(frame.span);
    }
  }
  const std::vector<double> intervals = listOf(frames, &Frame::ms);
  intervalMs = {percentile(intervals, 0.5), percentile(intervals, 0.95), percentile(intervals, 0.99),
                percentile(intervals, 1)};
  const auto ticks = listOf(cut.all, [](const Frame& frame) {
    return frame.did.tickMs > 2 ? std::optional(frame.did.tickMs) : std::nullopt;
  });
  if (presents) refreshMs = ticks.empty() ? kSixtyHertzMs : std::min(kSixtyHertzMs, percentile(ticks, 0.1));

  usual = meanOf(steady);
  framesInTotals = static_cast<double>(std::ranges::count_if(
      cut.all, [&](const Frame& frame) { return frame.endMs() > seen.fromMs && frame.endMs() <= seen.toMs; }));
  // A page with very many passes has them timed only in the census.
  findGpuTime(*this, std::ranges::count_if(steady, isTimed) >= 3
                         ? steady
                         : std::span<const Frame>(watched.begin(), std::span(cut.all).end()));
  callsMs = callsMsOf(seen, cut.all, usual.ms);
  for (const size_t index : slow) hitches.push_back(explainHitch(seen, cut.all, index, usual));
  findLoads(*this);
  std::tie(limit, reason) = findLimit(*this);
}

double Page::givesBack(const Loads& saved) const {
  if (limit == Limit::None) return 0;
  const double room = std::max(0.0, usual.ms - refreshMs);
  // All that the page waits for is in the browser's GPU process, and what was not timed of it is unknown.
  if (reason == Reason::WaitsForBrowser) return std::min(room, saved.gpu + saved.calls);
  const double lanes[] = {loads.script + loads.blocking, loads.calls, loads.gpu};
  const double left[] = {std::max(0.0, lanes[0] - saved.script - saved.blocking), std::max(0.0, lanes[1] - saved.calls),
                         std::max(0.0, lanes[2] - saved.gpu)};
  // Where the frame is longer than any one of them, they take turns, and every saving counts.
  const double overlapped = std::ranges::max(lanes) - std::ranges::max(left);
  const double inTurns = lanes[0] + lanes[1] + lanes[2] - left[0] - left[1] - left[2];
  const double slack = usual.ms - std::ranges::max(lanes);
  return std::min(room, slack > 0.2 * usual.ms ? std::min(inTurns, overlapped + slack) : overlapped);
}

double Page::perCensusFrame(double total) const {
  return recording.census.rows > 0 ? total * static_cast<double>(rowsInFrame) / recording.census.rows : 0;
}

}  // namespace framescope::timeline
