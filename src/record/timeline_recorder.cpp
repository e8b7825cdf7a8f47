#include "record/timeline_recorder.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "record/script_profile.hpp"
#include "record/shader_texts.hpp"
#include "record/stacks.hpp"
#include "timeline/frames.hpp"
#include "timeline/samples.hpp"

namespace framescope::record {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view kTimelineMessage = R"({"timeline":)";
constexpr browser::Timeout kAnswerTimeout = 20s;
/// Each sample interrupts the thread, and the browser's own 1,000 slows a busy page.
constexpr int kSamplingMicroseconds = 3000;
constexpr size_t kMostRows = 500'000;
/// Of frames. The first only shows what later uploads replace.
constexpr size_t kCensusFrames = 4;

/// Runs a step that a busy or departed page may not answer, and gives whether it did.
bool attempt(const std::function<void()>& step) {
  try {
    step();
    return true;
  } catch (const Json::exception&) {
    return false;
  } catch (const Error& error) {
    if (error.status() != ExitStatus::BrowserFailed) throw;
    return false;
  }
}

void shift(std::vector<timeline::Span>& spans, double byMs) {
  for (timeline::Span& span : spans) span.startMs += byMs;
}

}  // namespace

TimelineRecorder::TimelineRecorder(browser::Browser& browser, browser::Tab& tab, std::string within)
    : browser_(browser), tab_(tab), within_(std::move(within)) {
  subscription_ = tab.connection().subscribe([this](const std::string& method, Json& params, const std::string& from) {
    if (!tab_.owns(from)) return;
    errors_.handle(method, params, from);
    // The one event that has both clocks.
    if (method == "Network.requestWillBeSent" && !epochMs_)
      epochMs_ = 1000 * (params.value("wallTime", 0.0) - params.value("timestamp", 0.0));
  });
}

bool TimelineRecorder::hear(const browser::Realm& realm, const std::string& text) {
  if (!text.starts_with(kTimelineMessage)) return false;
  // The page can send messages too, so none is trusted to have the right shape.
  attempt([&] {
    const Json message = Json::parse(text);
    const std::string url = message.at("url");
    if (url.find(within_) == std::string::npos) return;
    Source& source = sources_.try_emplace(realm, Source{realm}).first->second;
    timeline::Recording& seen = source.recording;
    seen.url = url;
    seen.api = message.at("timeline");
    source.originMs = message.at("originMs");
    source.busy = message.at("busy");
    source.lastHeard = Clock::now();
    if (seen.rows.size() > kMostRows) return;
    for (const Json& numbers : message.at("rows")) {
      const timeline::Row row = timeline::readRow(numbers);
      if (!seen.rows.empty() && row.endMs < seen.rows.back().endMs) continue;
      seen.rows.push_back(row);
      source.presented += row.presented ? 1 : 0;
    }
    for (const Json& time : message.at("gpu")) seen.gpu.push_back(time);
  });
  return true;
}

void TimelineRecorder::update() {
  if (ended_) return;
  // Starting it holds a thread up, so that is done before the page has drawn.
  for (const auto& [session, name] : tab_.threads()) {
    if (!profiled_.insert(session).second) continue;
    tab_.connection().post("Profiler.enable", {}, session);
    tab_.connection().post("Profiler.setSamplingInterval", {{"interval", kSamplingMicroseconds}}, session);
    tab_.connection().post("Profiler.start", {}, session);
  }
}

const TimelineRecorder::Source* TimelineRecorder::leader() const {
  const auto rank = [this](const auto& entry) {
    return std::tuple(tab_.alive(entry.first) && !entry.second.recording.rows.empty(), entry.second.presented,
                      entry.second.recording.rows.size());
  };
  return watched_ || sources_.empty() ? watched_ : &std::ranges::max_element(sources_, {}, rank)->second;
}

Json TimelineRecorder::ask(const std::string& call) {
  return tab_.evaluate("__framescopeTimeline." + call, watched_->realm, kAnswerTimeout);
}

double TimelineRecorder::offsetMs() const { return epochMs_.value_or(0) - watched_->originMs; }

void TimelineRecorder::begin(bool tracesCompiles) {
  watched_ = &sources_.at(leader()->realm);
  if (tracesCompiles) compiles_.emplace(tab_.connection(), BrowserTrace::Subject::Compiles);
  attempt([&] { recording_.fromMs = ask("begin()"); });
}

void TimelineRecorder::end(bool withCensus) {
  if (!watched_) watched_ = &sources_.at(leader()->realm);
  ended_ = true;
  const std::vector<timeline::Row>& rows = watched_->recording.rows;
  const bool answered = attempt([&] { recording_.toMs = ask("end()"); });
  if (!answered && !rows.empty()) recording_.toMs = rows.back().endMs;
  attempt([&] { stopProfilers(); });
  if (compiles_) attempt([&] { shift(recording_.compiles = compiles_->finish(), offsetMs()); });
  const bool atWork = answered && rows.size() > 2 &&
                      (watched_->busy || recording_.toMs - rows.back().endMs <
                                             500 + 3 * (rows.back().endMs - rows[rows.size() - 2].endMs));
  if (atWork) attempt([&] { traceCalls(); });
  if (atWork && withCensus) attempt([&] { takeCensus(); });
  if (!timeline::leadingThread(recording_))
    recording_.unknown.emplace_back(
        "The browser gave no profile of the script, so its time is that of the animation callbacks, and no function "
        "can be named.");
  if (recording_.calls.empty() || recording_.callsTraced.ms <= 0) {
    recording_.unknown.emplace_back(
        atWork ? "The time in which the browser's GPU process takes the page's calls is "
                 "unknown: its trace was refused, held no whole frame, or lacks the events that "
                 "framescope knows."
               : "The time in which the browser's GPU process takes the page's calls is "
                 "unknown, since the page had stopped.");
  }
}

void TimelineRecorder::stopProfilers() {
  for (const auto& thread : tab_.threads()) {
    const std::string& session = thread.sessionId;
    if (!profiled_.contains(session) || !epochMs_) continue;
    attempt([&] {
      const Json answer = tab_.connection().call("Profiler.stop", {}, session, kAnswerTimeout);
      tab_.connection().post("Profiler.disable", {}, session);
      // A page that has stopped is judged by all that it did.
      const auto& rows = watched_->recording.rows;
      const bool stopped = rows.size() < 3 || rows[rows.size() - 3].endMs < recording_.fromMs;
      timeline::Thread& read = recording_.threads.emplace_back(
          readProfile(answer.at("profile"), offsetMs(), stopped ? 0 : recording_.fromMs - 100));
      read.name = thread.name;
      read.leads = session == watched_->realm.sessionId;
      sessions_.push_back(session);
    });
  }
}

void TimelineRecorder::traceCalls() {
  const std::vector<timeline::Row>& rows = watched_->recording.rows;
  const size_t rowsInFrame = timeline::framesOf(watched_->recording).rowsInEach;
  BrowserTrace trace(tab_.connection(), BrowserTrace::Subject::Calls);
  const double fromMs = ask("now()");
  const size_t before = rows.size();
  tab_.pumpUntil([&] { return rows.size() >= before + 5 * rowsInFrame && rows.back().endMs > fromMs + 200; }, 3s);
  recording_.callsTraced = {fromMs, rows.back().endMs - fromMs};
  shift(recording_.calls = trace.finish(), offsetMs());
}

void TimelineRecorder::takeCensus() {
  const size_t rows = timeline::framesOf(watched_->recording).rowsInEach;
  timeline::readInto({{"census", ask(fmt::format("census({}, {})", rows, (kCensusFrames - 1) * rows))}}, recording_);
}

void TimelineRecorder::readTotals() {
  // What the page has let go of is no leak.
  attempt(
      [&] { tab_.connection().call("HeapProfiler.collectGarbage", {}, watched_->realm.sessionId, kAnswerTimeout); });
  Json totals = ask("finish()");
  std::vector<capture::Stack> stacks;
  for (Json& site : totals.at("sites")) {
    stacks.push_back(readStack(site.at("stack")));
    site.erase("stack");
  }
  timeline::readInto({{"engine", totals["engine"]},
                      {"sites", totals["sites"]},
                      {"errors", totals["errors"]},
                      {"marks", totals["marks"]},
                      {"survivors", totals["survivors"]}},
                     recording_);
  for (size_t index = 0; index < stacks.size(); ++index) recording_.sites[index].stack = std::move(stacks[index]);
  for (size_t index = 0; index < recording_.errors.size(); ++index) {
    const Json& error = totals["errors"].at(index);
    if (error.contains("shader")) shaderErrors_.push_back({index, error["shader"], error.at("line")});
  }
}

void TimelineRecorder::resolve(const std::string& session, std::span<capture::StackFrame* const> places) {
  PageScripts scripts(tab_, {session});
  for (capture::StackFrame* place : places) *place = scripts.resolve(*place);
}

void TimelineRecorder::placeShaderErrors() {
  PageScripts scripts(tab_, watched_->realm);
  ShaderTexts texts(scripts);
  for (const auto& [index, shader, line] : shaderErrors_) {
    const auto written = texts.find(shader);
    if (!written.contains(line)) continue;
    recording_.errors[index].site = static_cast<timeline::SiteId>(recording_.sites.size());
    recording_.sites.push_back({.stack = {written.at(line)}});
  }
}

timeline::Recording TimelineRecorder::finish() {
  if (watched_ && !attempt([&] { readTotals(); }))
    recording_.unknown.emplace_back(
        "The page did not answer at the end, so its errors, leaks and the places of its calls are unknown.");
  std::map<std::string, std::vector<capture::StackFrame*>> places;
  std::vector<std::string> sessionsOfSites(recording_.sites.size(), watched_ ? watched_->realm.sessionId : "");
  for (const auto& [error, session, stack] : errors_.all()) {
    timeline::PageError& added = recording_.errors.emplace_back(error);
    added.atMs -= watched_ ? watched_->originMs : 0;
    added.site = static_cast<timeline::SiteId>(recording_.sites.size());
    recording_.sites.push_back({.stack = stack});
    sessionsOfSites.push_back(session);
  }
  for (size_t index = 0; index < recording_.sites.size(); ++index) {
    capture::Stack& stack = recording_.sites[index].stack;
    std::erase_if(stack, timeline::isProbes);
    for (capture::StackFrame& place : stack) places[sessionsOfSites[index]].push_back(&place);
  }
  for (size_t index = 0; index < sessions_.size(); ++index) {
    for (timeline::CallNode& node : recording_.threads[index].nodes) {
      if (node.place.line > 0 && !timeline::isProbes(node.place)) places[sessions_[index]].push_back(&node.place);
    }
  }
  // A page that is stuck in its script would hold up each question.
  const bool answers = !watched_ || !recording_.sites.empty();
  for (const auto& entry : places) {
    if (answers) attempt([&] { resolve(entry.first, entry.second); });
  }
  if (!shaderErrors_.empty()) attempt([&] { placeShaderErrors(); });
  recording_.adapter = browser_.hasWebGpu() ? browser_.adapter().name() : "";
  recording_.softwareAdapter = browser_.adapter().software;
  if (!watched_) return recording_;
  const timeline::Recording& seen = watched_->recording;
  std::tie(recording_.url, recording_.api, recording_.rows, recording_.gpu) =
      std::tie(seen.url, seen.api, seen.rows, seen.gpu);
  return recording_;
}

}  // namespace framescope::record
