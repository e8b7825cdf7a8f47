#include "timeline/samples.hpp"

#include <algorithm>
#include <map>

namespace framescope::timeline {
namespace {

using Names = std::initializer_list<std::string_view>;

bool startsWithAny(std::string_view text, Names starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

bool isNative(const Place& place) { return place.line == 0; }

Activity activityOfNative(std::string_view name) {
  // web/probe/timeline/waits.ts times these.
  if (name == "finish") return Activity::Api;
  if (startsWithAny(name, {"readPixels", "getBufferSubData", "clientWaitSync", "getError", "getParameter",
                           "checkFramebuffer", "getProgram", "getShaderParameter", "getShaderInfoLog", "getUniform",
                           "getAttribLocation", "getActive", "toDataURL", "getImageData"}))
    return Activity::Blocked;
  if (startsWithAny(name, {"writeBuffer", "writeTexture", "copyExternalImage", "bufferData", "bufferSubData",
                           "texImage", "texSubImage", "compressedTex"}))
    return Activity::Upload;
  if (startsWithAny(name, {"setTimeout", "setAttribute", "setProperty", "createElement", "drawImage", "dispatchEvent",
                           "beginPath"}) ||
      name == "set")
    return Activity::Script;
  return startsWithAny(name, {"draw", "multiDraw", "dispatch", "set", "bind", "uniform", "create", "begin", "end",
                              "submit", "useProgram", "vertexAttrib", "enable", "disable", "activeTexture", "copy",
                              "destroy", "executeBundles", "flush"})
             ? Activity::Api
             : Activity::Script;
}

/// A stack gives the line of a call, and a profile that of the function's start.
bool sameFunction(const Place& a, const Place& b) { return a.function == b.function && a.url == b.url; }

/// Whether each node is the function, or is called from it.
std::vector<bool> nodesUnder(const Thread& thread, const Place* function) {
  std::vector<bool> under;
  for (const CallNode& node : thread.nodes)
    under.push_back(function && (sameFunction(node.place, *function) || (node.parent >= 0 && under[node.parent])));
  return under;
}

std::vector<double> nodeTimes(const Thread& thread, std::span<const Span> spans) {
  std::vector<double> times(thread.nodes.size());
  for (const Span& span : spans) eachSample(thread, span, [&](uint32_t node, double ms) { times[node] += ms; });
  return times;
}

bool isScript(Activity activity) {
  return activity == Activity::Script || activity == Activity::Api || activity == Activity::Upload;
}

}  // namespace

bool isProbes(const Place& place) { return place.url == "framescope-probe.js"; }

bool isUsers(const Place& place) {
  const std::string_view path = std::string_view(place.url).substr(0, place.url.find_first_of("?#"));
  const std::string_view file = path.substr(path.rfind('/') + 1), name = file.substr(0, file.find_first_of(".-"));
  constexpr std::string_view kFolders[] = {
      "node_modules/", "/.vite/deps/", "//unpkg.com/", "//cdn.jsdelivr.net/", "//cdnjs.cloudflare.com/", "//esm.sh/",
      "//cdn.babylonjs.com/", "/examples/jsm/", "/@vite/", "/@id/", "/@react-refresh", "vite/preload-helper",
      "vite/modulepreload", "/webpack/runtime/", "/webpack/bootstrap", "//code.playcanvas.com/", "//pixijs.download/",
      // Babylon.js's own maps climb out of its package.
      "/dev/core/src/", "/dev/loaders/src/", "/dev/gui/src/", "/dev/materials/src/", "/dev/addons/src/"};
  constexpr std::string_view kEngines[] = {"three", "babylon", "babylonjs", "playcanvas", "pixi", "phaser",
                                           "regl",  "twgl",    "tf",        "tfjs",       "ort"};
  return !isNative(place) && !isProbes(place) && !place.ignored &&
         std::ranges::none_of(kFolders, [&](std::string_view folder) { return path.find(folder) != path.npos; }) &&
         !(std::ranges::count(kEngines, name) > 0 && !file.ends_with(".html") &&
           (file.substr(name.size()).starts_with('.') || name == "tf" || name == "ort" || name == "twgl"));
}

const Place* usersPlace(const Site* site) {
  if (!site || site->stack.empty()) return nullptr;
  const auto found = std::ranges::find_if(site->stack, isUsers);
  return found == site->stack.end() ? site->stack.data() : &*found;
}

const Place* placeOfDraws(const Recording& recording, const DrawGroup& group) {
  const SubjectTally* tally = recording.subjectOf(group);
  const Place* added = tally ? placeOfSubject(recording, *tally) : nullptr;
  return added ? added : usersPlace(recording.findSite(group.site));
}

const Place* placeOfSubject(const Recording& recording, const SubjectTally& tally) {
  const Place* place = usersPlace(recording.findSite(tally.site));
  return place && isUsers(*place) ? place : nullptr;
}

std::vector<Activity> activitiesOf(const Thread& thread) {
  std::vector<Activity> activities;
  // Whether the page's script is somewhere below each node, and whether the probe's is the nearest.
  std::vector<bool> inPage, inProbe, inClock;
  for (const auto& [parent, place] : thread.nodes) {
    const std::string& name = place.function;
    inPage.push_back((!isNative(place) && !isProbes(place)) || (parent >= 0 && inPage[parent]));
    // The clocks of --deterministic stand in for the browser's.
    inClock.push_back((isProbes(place) && name.starts_with("fixed")) || (parent >= 0 && inClock[parent]));
    inProbe.push_back(!inClock.back() && (isNative(place) ? parent >= 0 && inProbe[parent] : isProbes(place)));
    Activity activity = isNative(place) ? activityOfNative(name) : Activity::Script;
    const bool passedOn = isNative(place) && inPage.back() && activity != Activity::Script && !name.ends_with("Query");
    if (inProbe.back() && !passedOn) activity = Activity::Own;
    if (isNative(place) && name == "(idle)") activity = Activity::Idle;
    if (isNative(place) && (name == "(program)" || name == "(root)")) activity = Activity::Browser;
    if (isNative(place) && name == "(garbage collector)") activity = Activity::Garbage;
    activities.push_back(activity);
  }
  return activities;
}

void eachSample(const Thread& thread, Span span, const std::function<void(uint32_t node, double ms)>& visit) {
  const std::vector<double>& at = thread.atMs;
  const double end = span.startMs + span.ms;
  const auto after = static_cast<size_t>(std::ranges::upper_bound(at, span.startMs) - at.begin());
  for (size_t index = after > 0 ? after - 1 : 0; index + 1 < at.size() && at[index] < end; ++index)
    visit(thread.samples[index], std::min(at[index + 1], end) - std::max(at[index], span.startMs));
}

HotFunctions hotFunctions(const Thread& thread, std::span<const Span> spans, const Place* excused) {
  const std::vector<double> times = nodeTimes(thread, spans);
  const std::vector<Activity> activities = activitiesOf(thread);
  const std::vector<bool> isExcused = nodesUnder(thread, excused);
  using Totals = std::map<std::tuple<std::string_view, uint32_t, uint32_t, std::string_view>, HotFunction>;
  Totals users, libraries;
  const auto add = [](Totals& totals, const Place* place, double ms) {
    if (place)
      totals.try_emplace({place->url, place->line, place->column, place->function}, HotFunction{place})
          .first->second.ms += ms;
  };
  // Of each node: the nearest function at or above it that is the user's, and that is script at all.
  std::vector<const Place*> nearestUsers, nearestScript;
  for (size_t index = 0; index < thread.nodes.size(); ++index) {
    const auto& [parent, place] = thread.nodes[index];
    nearestUsers.push_back(isUsers(place) ? &place : parent >= 0 ? nearestUsers[parent] : nullptr);
    nearestScript.push_back(!isNative(place) && !isProbes(place) ? &place
                            : parent >= 0                        ? nearestScript[parent]
                                                                 : nullptr);
    if (times[index] == 0 || !isScript(activities[index]) || isExcused[index]) continue;
    add(users, nearestUsers.back(), times[index]);
    if (nearestScript.back() != nearestUsers.back()) add(libraries, nearestScript.back(), times[index]);
  }
  const auto ranked = [](const Totals& totals) {
    std::vector<HotFunction> list;
    for (const auto& [key, function] : totals) list.push_back(function);
    std::ranges::stable_sort(list, std::greater(), &HotFunction::ms);
    return list;
  };
  return {ranked(users), ranked(libraries)};
}

double timeUnderOrInApi(const Thread& thread, std::span<const Span> spans, const Place* function) {
  const std::vector<double> times = nodeTimes(thread, spans);
  const std::vector<Activity> activities = activitiesOf(thread);
  const std::vector<bool> under = nodesUnder(thread, function);
  double ms = 0;
  for (size_t node = 0; node < times.size(); ++node) {
    if (under[node] ? isScript(activities[node]) : activities[node] == Activity::Api) ms += times[node];
  }
  return ms;
}

}  // namespace framescope::timeline
