#include "timeline/hitches.hpp"

#include <algorithm>

#include "timeline/samples.hpp"

namespace framescope::timeline {
namespace {

/// The browser lets a page run this many frames ahead, so a delay in its GPU process can show that much later.
constexpr size_t kFramesAhead = 3;

bool isCompile(const Site& site) {
  return site.call == "linkProgram" || site.call.find("Pipeline") != std::string::npos;
}

/// The marks of one kind in a stretch of time. The greatest stands for them.
struct Marked {
  const Site* site = nullptr;
  double calls = 0;
  double bytes = 0;
  double greatest = -1;

  void add(const Site* from, const Mark& mark) {
    ++calls;
    bytes += mark.bytes;
    if (mark.ms + mark.bytes <= greatest) return;
    greatest = mark.ms + mark.bytes;
    site = from;
  }
};

double overlapMs(std::span<const Span> spans, double fromMs, double toMs) {
  double ms = 0;
  for (const Span& span : spans)
    ms += std::max(0.0, std::min(toMs, span.startMs + span.ms) - std::max(fromMs, span.startMs));
  return ms;
}

}  // namespace

std::string_view nameOf(Cause cause) {
  constexpr std::string_view kNames[] = {"compile", "upload", "blocking", "garbage", "script", "gpu", "unclear"};
  return kNames[static_cast<size_t>(cause)];
}

bool standsOut(double ms, double usualMs) { return ms > std::max(2.5 * usualMs, usualMs + 35); }

Hitch explainHitch(const Recording& recording, std::span<const Frame> frames, size_t index, const Frame& usual) {
  const Frame& frame = frames[index];
  Hitch hitch{frame, frame.ms - usual.ms};
  const auto recent = frames.first(index + 1).last(std::min(index, kFramesAhead) + 1);
  const double sinceMs = recent.front().span.startMs;
  Marked compiles, uploads, waits;
  for (const Mark& mark : recording.marks) {
    const Site* site = recording.findSite(mark.site);
    if (!site || mark.atMs <= sinceMs || mark.atMs > frame.endMs()) continue;
    if (isCompile(*site)) compiles.add(site, mark);
    if (mark.bytes > 0) uploads.add(site, mark);
    if (mark.ms > 0 && mark.atMs > frame.span.startMs) waits.add(site, mark);
  }
  const auto blame = [&](Cause cause, const Marked& marked = {}) {
    hitch.cause = cause;
    hitch.site = marked.site;
    hitch.calls = marked.calls;
    hitch.bytes = marked.bytes;
    if (!hitch.place) hitch.place = usersPlace(marked.site);
    return hitch;
  };

  double gpuMs = 0;
  for (const Frame& each : recent)
    gpuMs = std::max(gpuMs, each.gpuMs.value_or(0) - each.did.drawingMs - usual.gpuMs.value_or(0));
  const double uploadMs = frame.time.uploadMs - usual.time.uploadMs;
  const std::pair<double, Cause> onThread[] = {{frame.time.scriptMs - usual.time.scriptMs - uploadMs, Cause::Script},
                                               {uploadMs, Cause::Upload},
                                               {frame.did.blockedMs - usual.did.blockedMs, Cause::Blocking},
                                               {frame.time.garbageMs - usual.time.garbageMs, Cause::Garbage}};
  const auto [mostMs, most] = std::ranges::max(onThread);
  const bool threadExplains = mostMs > 0.4 * hitch.excessMs;
  const auto many = static_cast<double>(recent.size());

  // An engine builds a material's shader in script and then compiles it, and both are the price of the new pipeline.
  const bool waitedForThem =
      !threadExplains || most == Cause::Blocking || (most == Cause::Script && frame.did.compiles > 0);
  const bool tracedThem = overlapMs(recording.compiles, frame.span.startMs, frame.endMs()) > 0.4 * hitch.excessMs;
  if (compiles.calls > 2 * many * usual.did.compiles && (waitedForThem || tracedThem))
    return blame(Cause::Compile, compiles);
  if (threadExplains && most == Cause::Script) {
    if (const Thread* thread = leadingThread(recording)) {
      const HotFunctions hot = hotFunctions(*thread, {&frame.span, 1});
      const auto& list = hot.users.empty() ? hot.libraries : hot.users;
      if (!list.empty()) hitch.place = list[0].place;
    }
    return blame(Cause::Script);
  }
  const bool uploadedMore = uploads.bytes > 2 * many * usual.did.uploadBytes;
  if (threadExplains && (most != Cause::Blocking || gpuMs < 0.7 * mostMs))
    return blame(most, most == Cause::Upload ? uploads : most == Cause::Blocking ? waits : Marked{});
  if (gpuMs > 0.4 * hitch.excessMs) return blame(Cause::Gpu);
  if (uploadedMore) return blame(Cause::Upload, uploads);
  return blame(tracedThem ? Cause::Compile : Cause::Unclear);
}

}  // namespace framescope::timeline
