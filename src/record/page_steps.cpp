#include "record/page_steps.hpp"

#include "base/json.hpp"
#include "base/terminal.hpp"
#include "browser/page_log.hpp"
#include "record/probe_script.hpp"

namespace framescope::record {
namespace {

using namespace std::chrono_literals;

/// A page that is still loading gets this many times the usual patience.
constexpr int kLoadingPatience = 12;
constexpr auto kLongestSettling = 3s;

class StepTaker {
 public:
  StepTaker(browser::Tab& tab, browser::Timeout patience, const capture::Step& step, bool isLast)
      : tab_(tab), patience_(patience), step_(step), isLast_(isLast) {}

  void take() {
    // A page sets its handlers and globals as it loads, and an element is there before that.
    if (step_.kind != "wait-for") {
      tab_.pumpUntil([&] { return tab_.loaded(); }, patience_);
      tab_.pumpUntil([&] { return tab_.networkIdle(200ms); }, kLongestSettling);
    }
    if (step_.kind == "eval") return evaluate();
    const Json target = awaitTarget();
    if (step_.kind != "click") return;
    for (const char* type : {"mouseMoved", "mousePressed", "mouseReleased"}) {
      const bool moves = type == std::string_view("mouseMoved");
      command("Input.dispatchMouseEvent", {{"type", type},
                                           {"x", target.at("x")},
                                           {"y", target.at("y")},
                                           {"button", moves ? "none" : "left"},
                                           {"clickCount", moves ? 0 : 1}});
    }
  }

 private:
  using Clock = std::chrono::steady_clock;

  Error failure(const std::string& what) const {
    return inputError("--{} '{}' {}{}", step_.kind, truncateToWidth(printable(step_.text), 200), what,
                      pageErrorLines(tab_));
  }

  /// Null if the document ended meanwhile, as it does when a step leads to another page.
  Json command(std::string_view method, Json params) {
    const auto asked = Clock::now();
    const auto reply = std::make_shared<std::optional<Json>>();
    tab_.connection().post(
        method, std::move(params), tab_.sessionId(),
        [reply](Json& result, const std::string& error) { *reply = error.empty() ? std::move(result) : Json(); });
    tab_.pumpUntil([&] { return reply->has_value() || (outOfTime() && Clock::now() - asked > patience_); },
                   browser::kNoTimeout);
    if (!reply->has_value())
      throw failure(fmt::format("has not ended after {} s. If it is only slow, raise --timeout", secondsWaited()));
    return reply->value_or(Json());
  }

  bool outOfTime() {
    const auto now = Clock::now();
    if (!tab_.networkIdle(0ms)) lastActivity_ = now;
    return now - lastActivity_ > patience_ || (now - began_) / kLoadingPatience > patience_;
  }

  int64_t secondsWaited() const { return std::chrono::round<std::chrono::seconds>(Clock::now() - began_).count(); }

  void evaluate() {
    // As in the console, it may await at its top level.
    Json answer =
        command("Runtime.evaluate",
                {{"expression", step_.text}, {"replMode", true}, {"awaitPromise", true}, {"userGesture", true}});
    if (answer.contains("result") && !answer.contains("exceptionDetails") && answer["result"]["subtype"] == "promise")
      answer = command("Runtime.awaitPromise", {{"promiseObjectId", answer["result"]["objectId"]}});
    if (answer.contains("exceptionDetails"))
      throw failure("threw " + browser::describeException(answer["exceptionDetails"]));
  }

  Json awaitTarget() {
    const std::string question =
        fmt::format("__framescopeTarget({}, {}, {})", toText(step_.text), step_.kind == "click", isLast_);
    while (true) {
      Json target = command("Runtime.evaluate", {{"expression", question}, {"returnByValue", true}})["result"]["value"];
      if (target.contains("invalid")) throw failure("is not a CSS selector");
      if (target.contains("x")) return target;
      tab_.pumpUntil([] { return false; }, 30ms);
      if (!outOfTime()) continue;
      throw failure(fmt::format(
          "{}, after {} s. Check the selector, or raise --timeout if the page is only slow",
          target["waiting"].is_string() ? target["waiting"].get<std::string>() : "matches nothing", secondsWaited()));
    }
  }

  browser::Tab& tab_;
  browser::Timeout patience_;
  const capture::Step& step_;
  bool isLast_;
  Clock::time_point began_ = Clock::now();
  Clock::time_point lastActivity_ = began_;
};

}  // namespace

void takeSteps(browser::Tab& tab, browser::Timeout patience) {
  const std::vector<capture::Step>& steps = tab.options().page.conditions.steps;
  for (const capture::Step& step : steps) StepTaker(tab, patience, step, &step == &steps.back()).take();
}

}  // namespace framescope::record
