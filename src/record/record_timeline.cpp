#include "record/record_timeline.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/units.hpp"
#include "browser/wgsl_features.hpp"
#include "record/probe_script.hpp"
#include "record/timeline_recorder.hpp"
#include "record/visit.hpp"
#include "timeline/errors.hpp"
#include "timeline/frames.hpp"
#include "timeline/unit.hpp"

namespace framescope::record {
namespace {

using namespace std::chrono_literals;

constexpr size_t kWarmUpFrames = 10;
constexpr double kWarmUpMs = 1000;
/// A page that is still loading, or that draws slowly, is watched after this long anyway.
constexpr double kLongestWarmUpMs = 10'000;
constexpr size_t kLeastWatchedFrames = 12;
constexpr int kLongestWatchFactor = 5;
/// Past that, a page is watched only until it has finished so many.
constexpr size_t kFewestWatchedFrames = 3;
constexpr auto kLongestExtraWatch = 60s;
/// With more submits and blocking calls in a second, even a trace of compiles would slow the page.
constexpr double kMostTracedCalls = 1000;

class WatchedLoad {
 public:
  using Clock = std::chrono::steady_clock;

  WatchedLoad(browser::Browser& browser, const std::string& url, const Trigger& trigger, Progress& progress)
      : trigger_(trigger),
        progress_(progress),
        patience_(trigger.timeoutSeconds     ? browser::Timeout(static_cast<int64_t>(1000 * *trigger.timeoutSeconds))
                  : browser.options().headed ? browser::kNoTimeout
                                             : 10s),
        visit_(
            browser, url,
            {WantedApis::Both, trigger.within, false, browser::unshippedWgslFeatures(browser), trigger.timeoutSeconds}),
        recorder_(browser, visit_.tab(), trigger.within) {
    visit_.open("timeline-probe.js", Json::object(),
                [this](const browser::Realm& realm, const std::string& text) { recorder_.hear(realm, text); });
    lastActivity_ = lastRow_ = Clock::now();
  }

  timeline::Recording watch(double seconds) {
    const bool running = runUntil([this, seen = size_t{0}]() mutable {
      return std::exchange(seen, rows().size()) != rows().size() && warmedUp();
    });
    if (recorder_.leader()) {
      if (running) {
        recorder_.begin(callsPerSecond() < kMostTracedCalls);
        watchFor(std::chrono::duration<double>(seconds));
      }
      progress_.update("counting its calls");
      recorder_.end(true);
    }
    timeline::Recording recording = recorder_.finish();
    if (const Source* leader = recorder_.leader(); leader && visit_.tab().alive(leader->realm))
      tell(visit_.tab(), leader->realm, "__framescopeTimeline.dispose()");
    if (const auto& departure = visit_.departure())
      recording.unknown.push_back(fmt::format("The watch ended early: {}.", departure->what));
    // With no device or context, an exception may only be the page's way to say that it was offered none.
    if (recording.rows.empty() && (!recorder_.leader() || timeline::firstCauses(recording).empty())) refuse(recording);
    recording.url = visit_.address();
    return recording;
  }

 private:
  using Source = TimelineRecorder::Source;

  std::span<const timeline::Row> rows() const {
    return recorder_.leader() ? recorder_.leader()->recording.rows : std::span<const timeline::Row>();
  }

  void refuse(const timeline::Recording& recording) {
    const std::string errors = pageErrorLines(visit_.tab());
    if (const auto& departure = visit_.departure())
      throw inputError("{} before it had finished a frame. {}{}", departure->what, departure->cure(), errors);
    if (recorder_.leader())
      throw inputError("the page made a {} but never drew a frame or submitted work. {}{}",
                       recording.api == "webgpu" ? "WebGPU device" : "WebGL context", visit_.whyNoWork(), errors);
    if (!trigger_.within.empty())
      throw inputError("no document or worker whose address holds '{}' used WebGPU or WebGL. Check --within",
                       trigger_.within);
    throw inputError("the page never used WebGPU or WebGL. {}{}", visit_.whyNoWork(), errors);
  }

  bool warmedUp() const {
    const auto seen = rows();
    if (seen.empty()) return false;
    const size_t presented = recorder_.leader()->presented, frames = presented > 0 ? presented : seen.size();
    const double ageMs =
        seen.back().endMs - (presented > 0 ? *std::ranges::find_if(seen, &timeline::Row::presented) : seen[0]).endMs;
    if (trigger_.frame) return frames > *trigger_.frame;
    if (trigger_.afterSeconds) return ageMs >= 1000 * *trigger_.afterSeconds;
    if (presented == 0 && ageMs > kWarmUpMs && !timeline::searchIsOver(timeline::signaturesOf(seen), ageMs / 1000))
      return false;
    const bool loaded = visit_.tab().loaded() && visit_.tab().networkIdle();
    return ageMs > kLongestWarmUpMs || (ageMs > kWarmUpMs && frames >= kWarmUpFrames && loaded);
  }

  double callsPerSecond() const {
    double calls = 0;
    for (const timeline::Row& row : rows()) {
      // A blocking call takes about a tenth of a millisecond, at the least.
      if (row.endMs > rows().back().endMs - 500) calls += 2 * (row.submits + 10 * row.blockedMs);
    }
    return calls;
  }

  void watchFor(std::chrono::duration<double> length) {
    const auto start = Clock::now();
    const size_t before = rows().size();
    size_t rowsInFrame = 0;
    runUntil([&] {
      const auto elapsed = Clock::now() - start;
      if (elapsed < length) return false;
      if (rowsInFrame == 0) rowsInFrame = timeline::framesOf(recorder_.leader()->recording).rowsInEach;
      const size_t frames = (rows().size() - before) / rowsInFrame;
      return frames > (elapsed < kLongestWatchFactor * length ? kLeastWatchedFrames : kFewestWatchedFrames) ||
             elapsed > length + kLongestExtraWatch;
    });
  }

  /// False if the page stops first.
  bool runUntil(const std::function<bool()>& done) {
    bool reached = false;
    visit_.tab().pumpUntil([&] { return (reached = done()) || stopped(); }, browser::kNoTimeout);
    return reached;
  }

  bool stopped() {
    visit_.update();
    recorder_.update();
    if (visit_.stuck(patience_)) throw inputError("{}{}", visit_.whyStuck(), pageErrorLines(visit_.tab()));
    const auto now = Clock::now();
    if (std::exchange(rowsSeen_, rows().size()) != rows().size()) {
      lastRow_ = now;
      progress_.update(counted(rowsSeen_, rows().empty() || rows().back().presented ? "frame" : "submit"));
    }
    if (visit_.blockedFor() > 300ms || !visit_.tab().networkIdle(0ms)) lastActivity_ = now;
    const Source* leader = recorder_.leader();
    if (leader) lastActivity_ = std::max(lastActivity_, leader->lastHeard);
    const bool hasDrawn = leader && (leader->presented > 0 || rows().size() > kWarmUpFrames);
    const browser::Timeout limit = hasDrawn && !trigger_.timeoutSeconds ? 1500ms : patience_;
    // A page that loads or waits for the GPU, but gives no frame, gets longer.
    return visit_.departure() || now - lastActivity_ > limit || (now - lastRow_) / 12 > patience_;
  }

  const Trigger& trigger_;
  Progress& progress_;
  browser::Timeout patience_;
  Clock::time_point lastActivity_;
  Clock::time_point lastRow_;
  size_t rowsSeen_ = 0;
  Visit visit_;
  TimelineRecorder recorder_;
};

}  // namespace

timeline::Recording recordTimeline(browser::Browser& browser, const std::string& url, const Trigger& trigger,
                                   double seconds, Progress& progress) {
  progress.stage("Watching the page");
  try {
    return WatchedLoad(browser, url, trigger, progress).watch(seconds);
  } catch (const Error& error) {
    if (error.status() == ExitStatus::BadInput) browser.checkGpuProcess();
    throw;
  }
}

}  // namespace framescope::record
