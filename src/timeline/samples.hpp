#pragma once

#include <functional>
#include <span>

#include "timeline/recording.hpp"

// What a thread's samples say: what it was doing, and in whose code.
namespace framescope::timeline {

/// Api and Upload are the page's calls of WebGPU or WebGL. Browser is work such as style, layout and painting. Own is
/// framescope's.
enum class Activity { Idle, Script, Api, Upload, Blocked, Garbage, Browser, Own };

/// One for each node.
std::vector<Activity> activitiesOf(const Thread& thread);

/// Calls `visit` with the node of each sample that overlaps the span, and the length of the overlap.
void eachSample(const Thread& thread, Span span, const std::function<void(uint32_t node, double ms)>& visit);

bool isProbes(const Place& place);
/// Whether it is in the page's own script, and not in a package, an engine, the browser or the probe.
bool isUsers(const Place& place);
/// The innermost place in the page's own script or, with none, the innermost. Null for an empty stack or no site.
const Place* usersPlace(const Site* site);
/// The page's own line that added the object. Null if it is unknown.
const Place* placeOfSubject(const Recording& recording, const SubjectTally& tally);
/// That of their object or, failing that, of their call.
const Place* placeOfDraws(const Recording& recording, const DrawGroup& group);

struct HotFunction {
  const Place* place = nullptr;
  double ms = 0;
};

struct HotFunctions {
  /// Each with the time of the libraries and the browser's functions that it calls. The costliest is first.
  std::vector<HotFunction> users;
  /// Each with that of the browser's functions that it calls.
  std::vector<HotFunction> libraries;
};

/// Totals over the spans. Time under a function that is `excused` is left out, and so is time spent blocked.
HotFunctions hotFunctions(const Thread& thread, std::span<const Span> spans, const Place* excused = nullptr);

/// The time under a function, blocking calls aside; and that of the API's calls anywhere else.
double timeUnderOrInApi(const Thread& thread, std::span<const Span> spans, const Place* function);

}  // namespace framescope::timeline
