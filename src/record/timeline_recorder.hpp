#pragma once

#include <chrono>
#include <map>
#include <set>
#include <span>

#include "browser/tab.hpp"
#include "record/browser_trace.hpp"
#include "record/reported_errors.hpp"

namespace framescope::record {

/// Leads the timeline probe (web/probe/timeline) and the browser's profiler through one visit. Make it before the page
/// loads; then call begin, end, and finish, in that order. With no begin, the watch is the page's whole life.
class TimelineRecorder {
 public:
  using Clock = std::chrono::steady_clock;

  /// A document or worker that has a device or a context.
  struct Source {
    browser::Realm realm;
    /// Its rows and GPU times so far.
    timeline::Recording recording;
    size_t presented = 0;
    double originMs = 0;
    /// Whether it is waiting for the GPU.
    bool busy = false;
    Clock::time_point lastHeard;
  };

  /// `within` is as Visit::Plan's.
  TimelineRecorder(browser::Browser& browser, browser::Tab& tab, std::string within);

  /// Gives whether the message was the timeline probe's.
  bool hear(const browser::Realm& realm, const std::string& text);
  /// Starts the profiler in threads that are new. Call it often while waiting.
  void update();
  /// The one that is watched or, before that, the one that has drawn most. Null if there is none.
  const Source* leader() const;
  bool sawErrors() const { return !errors_.all().empty(); }

  /// These three need a leader. What a page does not answer soon is left out, and the recording says so.
  void begin(bool tracesCompiles);
  /// If the page is still at work, this goes on to trace the cost of its calls and, `withCensus`, to count them.
  void end(bool withCensus);
  /// With no leader, it has only errors.
  timeline::Recording finish();

 private:
  /// One of the recording's errors that is at a line of a shader.
  struct ShaderError {
    size_t index;
    std::string shader;
    uint32_t line;
  };

  Json ask(const std::string& call);
  /// From the browser's monotonic clock to the leader's.
  double offsetMs() const;
  void stopProfilers();
  void traceCalls();
  void takeCensus();
  void readTotals();
  void resolve(const std::string& session, std::span<capture::StackFrame* const> places);
  void placeShaderErrors();

  browser::Browser& browser_;
  browser::Tab& tab_;
  std::string within_;
  std::map<browser::Realm, Source> sources_;
  Source* watched_ = nullptr;
  /// All but the rows and the GPU times.
  timeline::Recording recording_;
  std::set<std::string> profiled_;
  /// The session of each of the recording's threads.
  std::vector<std::string> sessions_;
  bool ended_ = false;
  std::optional<BrowserTrace> compiles_;
  ReportedErrors errors_;
  std::vector<ShaderError> shaderErrors_;
  /// From the browser's monotonic clock to the time since 1970.
  std::optional<double> epochMs_;
  browser::Connection::Subscription subscription_;
};

}  // namespace framescope::record
