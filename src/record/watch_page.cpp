#include "record/watch_page.hpp"

#include <deque>
#include <map>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/json.hpp"
#include "base/terminal.hpp"
#include "base/units.hpp"
#include "browser/wgsl_features.hpp"
#include "record/probe_script.hpp"
#include "record/timeline_recorder.hpp"
#include "record/visit.hpp"

namespace framescope::record {
namespace {

/// Of a run with no --frames: ten minutes at 60 a second.
constexpr size_t kMostKeptFrames = 36'000;
constexpr size_t kMostProblems = 100;
constexpr double kDefaultWatchSeconds = 10;
/// A page that loads or waits for the GPU, but gives no frame, gets this many times the usual patience.
constexpr double kBusyWatchFactor = 12;
/// Frames with no canvas may be the start-up work of a page that is about to present.
constexpr double kStartUpSeconds = 1;
/// For the GPU times of the last frames of a page that has been kept from leaving.
constexpr double kLastFramesSeconds = 3;

Visit::Plan watchPlan(browser::Browser& browser, const WatchOptions& options) {
  return {options.migration ? WantedApis::WebGl : WantedApis::Both, options.within,
          browser.visible() && !options.frames, browser::unshippedWgslFeatures(browser), options.timeoutSeconds};
}

class WatchedPage {
 public:
  WatchedPage(browser::Browser& browser, const std::string& url, const WatchOptions& options, FramesHandler onFrames)
      : options_(options),
        visible_(browser.visible()),
        onFrames_(std::move(onFrames)),
        visit_(browser, url, watchPlan(browser, options)),
        recorder_(browser, tab_, options.within) {
    const Json settings{
        {"overlay", options.overlay}, {"gpuTiming", options.gpuTiming}, {"migration", options.migration}};
    visit_.open("watch-probe.js", settings,
                [this](const browser::Realm& realm, const std::string& text) { onMessage(realm, text); });
    lastFrame_ = lastActivity_ = Clock::now();
  }

  void run() {
    try {
      tab_.pumpUntil([this] { return unwanted_ || complete() || stopped(); }, browser::kNoTimeout);
    } catch (const Error& error) {
      // Ctrl-C, or closing the window, is how an open-ended run is meant to end.
      const bool asked = error.status() == ExitStatus::Interrupted || visible_;
      if (!asked || !leader()) throw;
    }
    if (!leader()) throw inputError("{}{}", whyNoFrames(), pageErrorLines(tab_));
    if (const auto& departure = visit_.departure(); departure && !complete())
      addProblem(fmt::format("{}, so the run ends there. {}", departure->what, departure->cure()));
    if (stuck_) addProblem(visit_.whyStuck());
    const size_t frames = leader()->frames.size();
    if (options_.frames && frames < *options_.frames && !options_.migration && !unwanted_) {
      warn(fmt::format("the run ended after {} of the {} asked for{}", counted(frames, "frame"), *options_.frames,
                       pageErrorLines(tab_)));
    } else if (!options_.frames && leader()->idle && !visit_.departure() && !tab_.pageErrors().empty()) {
      warn(fmt::format("the page stopped after {}{}", counted(frames, "frame"), pageErrorLines(tab_)));
    }
  }

  /// Call it once the run is over.
  std::optional<timeline::Recording> timeline() {
    over_ = true;
    if (!recorder_.leader() || stuck_ || unwanted_) return std::nullopt;
    finishDespiteInterrupt();
    recorder_.end(false);
    return recorder_.finish();
  }

  /// A connected browser's page goes on without us.
  void removeProbes() {
    for (const auto& [key, stream] : streams_) tell(tab_, key.first, "__framescopeWatch()");
  }

  WatchedRun result() const {
    const Stream& stream = *leader();
    WatchedRun result{
        {stream.api, stream.url, {stream.frames.begin(), stream.frames.end()}, results::raw(stream.timing), problems_}};
    if (visit_.gotFallback() && stream.api == "webgpu") result.run.adapter = {"the fallback adapter (software)", true};
    for (const auto& [realm, migration] : migrations_) result.migrations.push_back(results::raw(migration));
    return result;
  }

  void noteOtherStreams() const {
    for (const auto& [key, other] : streams_) {
      if (&other == leader() || !other.presents || !tab_.alive(key.first)) continue;
      note(fmt::format("{} also draws with {}; those frames are left out{}", other.url, other.api,
                       other.url == leader()->url ? "" : ". To watch them, name it with --within"));
    }
  }

 private:
  using Clock = std::chrono::steady_clock;

  /// The frames of one API in one document or worker.
  struct Stream {
    std::string api;
    std::string url;
    std::deque<results::Raw> frames;
    Json timing;
    bool presents = false;
    bool idle = false;
    double work = 0;
    Clock::time_point began = Clock::now();
  };

  static double secondsSince(Clock::time_point then) {
    return std::chrono::duration<double>(Clock::now() - then).count();
  }

  void onMessage(const browser::Realm& realm, const std::string& text) {
    if (recorder_.hear(realm, text) || over_) return;
    // The page can send messages too, so none is trusted to have the right shape.
    try {
      const Json message = Json::parse(text);
      if (message.value("url", "").find(options_.within) != std::string::npos) handle(realm, message);
    } catch (const Json::exception&) {
      addProblem("a message from the page could not be read");
    }
  }

  void handle(const browser::Realm& realm, const Json& message) {
    lastActivity_ = Clock::now();
    if (message.contains("problem")) addProblem(message["problem"]);
    if (message.contains("migration")) migrations_[realm] = message["migration"];
    for (auto& [key, stream] : streams_) {
      if (key.first == realm) stream.idle = message.contains("idle");
    }
    std::vector<results::Raw> fresh;
    for (const Json& frame : message.value("frames", Json::array())) {
      const std::string api = frame.at("api");
      sawWebGpu_ |= api == "webgpu";
      if (options_.migration && api == "webgpu") continue;
      Stream& stream = streams_.try_emplace({realm, api}, Stream{api, message.at("url")}).first->second;
      if (message.at("api") == api) stream.timing = message.at("timing");
      if (add(stream, frame) && &stream == leader()) fresh.push_back(stream.frames.back());
    }
    if (!fresh.empty() && onFrames_) unwanted_ |= !onFrames_(fresh);
  }

  bool add(Stream& stream, const Json& frame) {
    lastFrame_ = Clock::now();
    if (!stream.presents && frame.at("presented").get<bool>()) {
      stream.presents = true;
      stream.frames.clear();
    }
    if (stream.frames.size() == options_.frames) return false;
    if (!options_.frames && stream.frames.size() == kMostKeptFrames) stream.frames.pop_front();
    stream.work += frame.at("drawCalls").get<double>() + frame.at("dispatches").get<double>();
    stream.frames.push_back(results::raw(frame));
    return true;
  }

  void addProblem(const std::string& text) {
    if (problems_.size() == kMostProblems || std::ranges::count(problems_, text) > 0) return;
    problems_.push_back(text);
    warn(text);
  }

  const Stream* leader() const {
    const auto rank = [this](const auto& entry) {
      return std::tuple(tab_.alive(entry.first.first), entry.second.presents, entry.second.work);
    };
    return streams_.empty() ? nullptr : &std::ranges::max_element(streams_, {}, rank)->second;
  }

  bool settled() const { return tab_.loaded() && tab_.networkIdle(); }

  bool complete() const {
    const Stream* stream = leader();
    if (!stream || stream->frames.size() != options_.frames) return false;
    // What is still loading may use more of WebGL.
    if (stream->presents && !options_.migration) return true;
    const double age = secondsSince(stream->began);
    return age > kStartUpSeconds && (settled() || age > kDefaultWatchSeconds);
  }

  bool stopped() {
    visit_.update();
    if (!options_.migration) recorder_.update();
    if (const auto& departure = visit_.departure()) {
      if (!departure->held) return true;
      if (leader() && (leader()->idle || secondsSince(departure->at) > kLastFramesSeconds)) return true;
    }
    if (visible_ && !options_.timeoutSeconds) return false;
    const bool allIdle = std::ranges::all_of(
        streams_, [this](const auto& entry) { return entry.second.idle || !tab_.alive(entry.first.first); });
    const Stream* stream = leader();
    if (stream && stream->idle && allIdle && settled() && !options_.timeoutSeconds) return true;
    const double patience = options_.timeoutSeconds.value_or(kDefaultWatchSeconds);
    stuck_ = visit_.stuck(browser::Timeout(static_cast<int64_t>(patience * 1000)));
    if (stuck_) return true;
    const bool busy = visit_.blockedFor() > std::chrono::milliseconds(300);
    if (busy || !tab_.networkIdle(browser::Timeout(0)) || !allIdle) lastActivity_ = Clock::now();
    const bool onlyWebGpu = !stream && sawWebGpu_ && settled();
    return secondsSince(onlyWebGpu ? lastFrame_ : lastActivity_) > patience ||
           secondsSince(lastFrame_) > patience * kBusyWatchFactor;
  }

  std::string whyNoFrames() {
    if (stuck_) return visit_.whyStuck();
    if (const auto& departure = visit_.departure())
      return fmt::format("{} before it had finished a frame. {}", departure->what, departure->cure());
    std::string text =
        options_.migration ? "the page drew nothing with WebGL" : "the page drew nothing with WebGPU or WebGL";
    if (!options_.within.empty()) text += fmt::format(" at an address that holds '{}'", options_.within);
    return text + ". " + visit_.whyNoWork();
  }

  WatchOptions options_;
  bool visible_;
  FramesHandler onFrames_;
  std::map<std::pair<browser::Realm, std::string>, Stream> streams_;
  std::map<browser::Realm, Json> migrations_;
  std::vector<std::string> problems_;
  bool sawWebGpu_ = false;
  Clock::time_point lastFrame_;
  Clock::time_point lastActivity_;
  bool unwanted_ = false;
  bool stuck_ = false;
  bool over_ = false;
  Visit visit_;
  browser::Tab& tab_ = visit_.tab();
  TimelineRecorder recorder_;
};

}  // namespace

WatchedRun watchPage(browser::Browser& browser, const std::string& url, const WatchOptions& options,
                     const FramesHandler& onFrames) {
  WatchedPage page(browser, url, options, onFrames);
  page.run();
  if (!options.migration) page.noteOtherStreams();
  WatchedRun watched = page.result();
  watched.recording = page.timeline();
  if (browser.connected()) page.removeProbes();
  watched.run.browser = browser.version();
  if (browser.hasWebGpu() && !watched.run.adapter)
    watched.run.adapter = {browser.adapter().name(), browser.adapter().software};
  return watched;
}

}  // namespace framescope::record
