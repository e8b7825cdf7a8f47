#include "report/page_timeline.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "frame/sources.hpp"
#include "timeline/samples.hpp"

namespace framescope::report {
namespace {

using timeline::Activity;

constexpr size_t kDeepestStack = 32;
/// In one lane. A report is one file.
constexpr size_t kMostSlices = 60'000;

class LaneMaker {
 public:
  explicit LaneMaker(const timeline::Page& page)
      : page_(page), fromMs_(page.frames.front().span.startMs), toMs_(page.frames.back().endMs()) {}

  results::PageTimeline make() {
    addFrames();
    addGpu();
    addCompiles();
    for (const bool leads : {true, false}) {
      for (const timeline::Thread& thread : page_.recording.threads) {
        if (thread.leads == leads) addThread(thread);
      }
    }
    std::erase_if(result_.lanes, [](const auto& lane) { return lane.slices.empty(); });
    return std::move(result_);
  }

 private:
  /// To the microsecond, which keeps slices that touch from crossing.
  double sinceStart(double ms) const { return std::round(1000 * (std::clamp(ms, fromMs_, toMs_) - fromMs_)) / 1000; }

  void add(double startMs, double endMs, size_t depth, size_t name) {
    const double start = sinceStart(startMs), ms = std::round(1000 * (sinceStart(endMs) - start)) / 1000;
    auto& slices = result_.lanes.back().slices;
    if (ms > 0 && slices.size() < kMostSlices) slices.push_back({start, ms, depth, name});
  }

  size_t nameOf(const std::string& name, const char* kind, const timeline::Place* place = nullptr) {
    const auto [known, isNew] =
        names_.try_emplace({name, kind, place ? place->url : "", place ? place->line : 0}, result_.names.size());
    if (isNew) result_.names.push_back({name, kind, place ? std::optional(frame::sourceOf(*place)) : std::nullopt});
    return known->second;
  }

  void addFrames() {
    result_.lanes.push_back({page_.presents ? "Frames" : "Units"});
    for (const timeline::Frame& frame : page_.frames) {
      const bool isHitch = std::ranges::any_of(
          page_.hitches, [&](const timeline::Hitch& hitch) { return hitch.frame.number == frame.number; });
      result_.frames.push_back({frame.number, sinceStart(frame.span.startMs), frame.ms});
      add(frame.span.startMs, frame.endMs(), 0,
          nameOf(fmt::format("{} {}", page_.noun(), frame.number), isHitch ? "hitch" : "frame"));
    }
  }

  /// The GPU's clock is its own, so its work is put as soon after its frame's script as the GPU was free.
  void addGpu() {
    result_.lanes.push_back({page_.gpuAtMost ? "GPU, at most" : "GPU"});
    double freeMs = fromMs_;
    for (const timeline::Frame& frame : page_.frames) {
      if (!frame.gpuMs) continue;
      const double startMs = std::max(freeMs, frame.endMs() - (page_.presents ? 0 : *frame.gpuMs));
      add(startMs, freeMs = startMs + *frame.gpuMs, 0,
          nameOf(fmt::format("GPU work of {} {}", page_.noun(), frame.number), "gpu"));
    }
  }

  /// Those on several threads at once are shown as one.
  void addCompiles() {
    result_.lanes.push_back({"Compiles"});
    double coveredMs = fromMs_;
    for (const timeline::Span& span : page_.recording.compiles) {
      add(std::max(coveredMs, span.startMs), span.startMs + span.ms, 0, nameOf("compile", "compile"));
      coveredMs = std::max(coveredMs, span.startMs + span.ms);
    }
  }

  /// Of each node: the names to show, outermost first.
  std::vector<std::vector<size_t>> stacksOf(const timeline::Thread& thread) {
    const std::vector<Activity> activities = activitiesOf(thread);
    std::vector<std::vector<size_t>> stacks;
    for (const auto& [parent, place] : thread.nodes) {
      const Activity activity = activities[stacks.size()];
      std::vector<size_t> stack = parent < 0 ? std::vector<size_t>() : stacks[parent];
      const bool isScript = place.line > 0,
                 shown = parent >= 0 && activity != Activity::Idle && activity != Activity::Own;
      const char* kind = activity == Activity::Blocked   ? "blocked"
                         : activity == Activity::Garbage ? "garbage"
                         : !isScript                     ? "browser"
                         : timeline::isUsers(place)      ? "user"
                                                         : "library";
      const std::string name = activity == Activity::Browser ? "(browser)"
                               : place.function.empty()      ? "(unnamed)"
                                                             : place.function;
      if (shown && stack.size() < kDeepestStack) stack.push_back(nameOf(name, kind, isScript ? &place : nullptr));
      stacks.push_back(std::move(stack));
    }
    return stacks;
  }

  void addThread(const timeline::Thread& thread) {
    result_.lanes.push_back({"Script in " + thread.name});
    const auto stacks = stacksOf(thread);
    std::vector<std::pair<size_t, double>> open;
    for (size_t index = 0; index < thread.samples.size(); ++index) {
      const auto stack =
          index + 1 < thread.samples.size() ? std::span(stacks[thread.samples[index]]) : std::span<const size_t>();
      size_t same = 0;
      while (same < std::min(open.size(), stack.size()) && open[same].first == stack[same]) ++same;
      for (; open.size() > same; open.pop_back())
        add(open.back().second, thread.atMs[index], open.size() - 1, open.back().first);
      for (const size_t name : stack.subspan(same)) open.emplace_back(name, thread.atMs[index]);
    }
    std::ranges::sort(result_.lanes.back().slices, {},
                      [](const auto& slice) { return std::pair(slice.startMs, slice.depth); });
  }

  const timeline::Page& page_;
  double fromMs_;
  double toMs_;
  results::PageTimeline result_;
  std::map<std::tuple<std::string, std::string, std::string, uint32_t>, size_t> names_;
};

}  // namespace

results::PageTimeline pageTimeline(const timeline::Page& page) {
  return page.frames.empty() ? results::PageTimeline{} : LaneMaker(page).make();
}

}  // namespace framescope::report
