#include "record/visit.hpp"

#include <algorithm>
#include <utility>

#include "base/json.hpp"
#include "base/terminal.hpp"
#include "record/inspect_page.hpp"
#include "record/page_conditions.hpp"
#include "record/page_steps.hpp"
#include "record/probe_script.hpp"

namespace framescope::record {
namespace {

constexpr std::string_view kVisitMessage = R"({"visit":)";
constexpr std::string_view kStepsDone = "__framescopeSteps.done()";
/// A login may pass through several pages, but not through this many.
constexpr size_t kMostDocuments = 12;
constexpr uint32_t kMostReplacedPlaces = 5;
constexpr auto kPingInterval = std::chrono::milliseconds(500);
/// How many times the usual patience a script may run without a pause, before the first GPU work and after it.
constexpr int kStartingScriptPatience = 12;
constexpr int kRunningScriptPatience = 3;
constexpr size_t kLongestQuote = 200;

std::string pagePart(const std::string& url) { return url.substr(0, url.find('#')); }

Visit::Departure departureOf(std::string_view who, const std::string& from, const std::string& to, bool held) {
  if (pagePart(from) == pagePart(to)) return {fmt::format("{} reloaded itself", who), "", held};
  const std::string shown = to.substr(0, kLongestQuote);
  return {fmt::format("{} navigated to {}", who, shown), shown, held};
}

}  // namespace

std::string Visit::Departure::cure() const {
  if (!destination.starts_with("http")) return "Keep it from doing that";
  return "Keep it from leaving, or give that address if it is the page that you mean";
}

Visit::Visit(browser::Browser& browser, const std::string& url, Plan plan)
    : browser_(browser), url_(url), address_(url), plan_(std::move(plan)), tab_(browser, url) {}

void Visit::open(std::string_view probe, Json settings, browser::Tab::MessageHandler onMessage) {
  takesSteps_ = !browser_.options().page.conditions.steps.empty();
  settings["visit"] = {{"hasSteps", takesSteps_},
                       {"webgpu", plan_.apis != WantedApis::WebGl},
                       {"webgl", true},
                       // A connected browser's page is somebody's, and outlasts us.
                       {"holds", !plan_.follows && !browser_.connected()},
                       {"hiddenWgslFeatures", plan_.hiddenWgslFeatures}};
  tab_.inject(probeScript(probe, settings) + applyConditions(tab_, url_),
              [this, onMessage = std::move(onMessage)](const browser::Realm& realm, std::string text) {
                followDocuments();
                if (gone_) return;
                if (!text.starts_with(kVisitMessage)) return onMessage(realm, std::move(text));
                try {
                  hear(realm, Json::parse(text));
                } catch (const Json::exception&) {
                  warn("a message from the page could not be read");
                }
              });
  tab_.navigate(url_);
  if (!takesSteps_) return;
  const browser::Timeout usual = browser_.options().headed ? browser::kNoTimeout : std::chrono::seconds(10);
  takeSteps(tab_, plan_.timeoutSeconds ? browser::Timeout(static_cast<int64_t>(1000 * *plan_.timeoutSeconds)) : usual);
  followDocuments();
  takesSteps_ = false;
  for (const auto& [realm, place] : places_) tell(tab_, realm, kStepsDone);
}

void Visit::hear(const browser::Realm& realm, const Json& message) {
  const std::string what = message.at("visit");
  Place& place = places_[realm];
  place.url = message.at("url");
  if (what == "hello") {
    const std::string origin = message.at("origin");
    place.top = message.at("top");
    if (!takesSteps_ && !browser_.options().page.conditions.steps.empty()) tell(tab_, realm, kStepsDone);
    if (std::ranges::count(origins_, origin) == 0) origins_.push_back(origin);
    if (place.top && message.at("secure") == false && origin.starts_with("http")) signs_.insecureOrigin = origin;
  } else if (what == "leaving") {
    leaving(realm, message.at("to"));
  }
  if (place.url.find(plan_.within) == std::string::npos) return;
  if (what == "fault")
    throw browserError("framescope's own script failed in the page: {}", message.value("message", ""));
  if (what.ends_with("adapter")) signs_.refusedAdapter = what == "no-adapter";
  if (message.value("fallback", false) && !browser_.adapter().software && !std::exchange(gotFallback_, true)) {
    warn(fmt::format("the page got a software adapter and not {}{}", browser_.adapter().name(),
                     browser_.adapter().onlyCompatibilityMode() ? ", which has only compatibility mode" : ""));
  }
  signs_.webGpu |= what == "webgpu";
  if (what == "webgl" || (what == "webgpu" && plan_.apis == WantedApis::Both)) {
    workBegan(realm);
  }
  if (what == "destroyed-device" && !std::exchange(usesDestroyedDevice_, true))
    warn("the page destroyed its GPU device and goes on submitting to it, so that work never runs");
}

void Visit::workBegan(const browser::Realm& realm) {
  if (!places_[realm].workBegan) places_[realm].workBegan = Clock::now();
  if (std::exchange(worked_, true)) return;
  if (documentsSeen_ > 1 && pagePart(address_) != pagePart(url_))
    note(fmt::format("the page led to {}, which is the one that uses the GPU", address_.substr(0, kLongestQuote)));
  // The work may be a frame's or a worker's, which ends with the top document.
  for (const auto& [other, place] : places_) {
    if (place.top) tell(tab_, other, "__framescopeWatchLeaving()");
  }
}

void Visit::leaving(const browser::Realm& realm, const std::string& destination) {
  const Place& place = places_[realm];
  if (departure_) return;
  const Departure departure = departureOf(place.top ? "the page" : "the iframe " + place.url.substr(0, kLongestQuote),
                                          place.url, destination, true);
  const bool othersWork = std::ranges::any_of(places_, [&](const auto& entry) {
    return entry.first != realm && entry.second.workBegan && tab_.alive(entry.first);
  });
  if (worked_ && (place.top || (place.workBegan && !othersWork))) {
    departure_ = departure;
  } else {
    warn(departure.what + ", but was kept from going");
  }
}

void Visit::followDocuments() {
  for (const auto& documents = tab_.documents(); documentsSeen_ < documents.size() && !gone_; ++documentsSeen_) {
    const Departure departure =
        departureOf("the page", documents[documentsSeen_ - 1], documents[documentsSeen_], false);
    gone_ = worked_ && !plan_.follows && !takesSteps_;
    if (gone_) {
      departure_ = departure;
      return;
    }
    if (std::exchange(worked_, false)) note(departure.what + ", and is followed");
    address_ = documents[documentsSeen_];
    signs_ = {};
    places_.clear();
  }
}

void Visit::followPlaces() {
  const auto ended = [this](const auto& entry) { return !tab_.alive(entry.first); };
  // Frames and workers that end with their page are told of as its navigation.
  if (std::ranges::any_of(places_, [&](const auto& entry) { return entry.second.top && ended(entry); })) return;
  for (const auto& entry : places_) {
    const Place& place = entry.second;
    if (!place.workBegan || !ended(entry)) continue;
    // It was a helper if one that began earlier still works.
    const bool helper = std::ranges::any_of(places_, [&](const auto& other) {
      return other.second.workBegan && other.second.workBegan < place.workBegan && !ended(other);
    });
    if (helper) continue;
    const std::string url = place.url.substr(0, kLongestQuote);
    if (++replacedPlaces_ == 1) note(fmt::format("the iframe or worker {} used the GPU, and then ended", url));
    if (replacedPlaces_ >= kMostReplacedPlaces && !plan_.follows && !departure_)
      departure_ = Departure{fmt::format("the page keeps replacing the iframe or worker that uses the GPU ({})", url)};
  }
  std::erase_if(places_, ended);
}

void Visit::update() {
  followDocuments();
  if (gone_) return;
  followPlaces();
  if (const auto& dialog = tab_.dismissedDialog(); dialog && !std::exchange(toldOfDialog_, true)) {
    note(fmt::format("the page's dialog \"{}\" is dismissed, as any others will be. To answer them, use --headed",
                     dialog->substr(0, kLongestQuote)));
  }
  if (documentsSeen_ > kMostDocuments && !worked_ && !browser_.options().headed) {
    throw inputError(
        "the page keeps reloading or redirecting, last to {}, and never gets to its GPU work. To see why, "
        "open it with --headed{}",
        address_.substr(0, kLongestQuote), pageErrorLines(tab_));
  }
}

std::optional<Visit::Clock::duration> Visit::ping(Clock::duration interval) {
  const auto now = Clock::now();
  std::optional<Clock::duration> longest;
  for (const auto& [realm, place] : places_) {
    if (!(place.top || place.workBegan) || !tab_.alive(realm)) continue;
    Ping& last = pings_[realm.sessionId];
    if (!last.answered || (*last.answered && now - last.sent >= interval)) {
      last = {now, std::make_shared<bool>(false)};
      tab_.connection().post("Runtime.evaluate", {{"expression", "0"}}, realm.sessionId,
                             [answered = last.answered](Json&, const std::string&) { *answered = true; });
    }
    if (!*last.answered) longest = std::max(longest.value_or(Clock::duration()), now - last.sent);
  }
  return longest;
}

Visit::Clock::duration Visit::blockedFor() { return ping(kPingInterval).value_or(Clock::duration()); }

bool Visit::answers(browser::Timeout timeout) {
  ping(Clock::duration());
  return tab_.pumpUntil([this] { return !ping(Clock::duration::max()); }, timeout);
}

bool Visit::stuck(browser::Timeout patience) {
  return blockedFor() / (worked_ ? kRunningScriptPatience : kStartingScriptPatience) > patience;
}

std::string Visit::whyStuck() {
  return fmt::format(
      "the page's script has not returned for {} s, so it may be in an endless loop{}. If it is only slow, raise "
      "--timeout",
      std::chrono::duration_cast<std::chrono::seconds>(blockedFor()).count(),
      browser_.visible() ? " or wait at a dialog" : "");
}

std::string Visit::whyNoWork() {
  PageSigns signs = signs_;
  signs.workers = webGpuWorkers(tab_.connection(), origins_);
  std::erase_if(signs.workers, [this](const PageSigns::Worker& worker) {
    return std::ranges::any_of(places_, [&](const auto& entry) { return entry.second.url == worker.url; });
  });
  signs.input = awaitedInput(tab_);
  signs.threw = std::ranges::any_of(tab_.pageErrors(), [](const auto& line) { return line.starts_with("uncaught"); });
  return explainMissingWork(signs, plan_.apis);
}

}  // namespace framescope::record
