#include "record/probed_page.hpp"

#include "base/json.hpp"
#include "base/units.hpp"
#include "browser/courier.hpp"
#include "record/probe_script.hpp"
#include "record/receiver.hpp"
#include "record/stacks.hpp"

namespace framescope::record {
namespace {

using namespace std::chrono_literals;

/// Submits with no canvas may be the start-up work of a page that is about to make one.
constexpr auto kCanvasGrace = 700ms;
constexpr auto kLongestCanvasGrace = 5s;
/// A page that loads or computes, but presents nothing, gets this many times the usual patience.
constexpr int kBusyPatience = 12;
constexpr auto kLongestIdleAnswer = 300ms;
constexpr auto kBatchTimeout = 5min;

}  // namespace

ProbedPage::ProbedPage(browser::Browser& browser, const std::string& url, const ProbeSettings& settings,
                       const Trigger& trigger)
    : browser_(browser), settings_(settings), within_(trigger.within), tab_(browser, url) {
  const Json forProbe{{"frame", settings.frame},       {"afterMs", settings.afterMs},
                      {"frames", settings.frames},     {"manual", settings.manual},
                      {"bySubmit", settings.bySubmit}, {"eachFrameAlone", !within_.empty()},
                      {"stacks", trigger.stacks}};
  tab_.inject(probeScript("capture-probe.js", forProbe),
              [this](const browser::Realm& realm, const std::string& text) { onMessage(realm, text); });
  tab_.navigate(url);
  lastActivity_ = lastFrame_ = Clock::now();
}

void ProbedPage::onMessage(const browser::Realm& realm, const std::string& text) {
  const Json message = Json::parse(text, nullptr, false);
  if (!message.is_object()) return;
  const std::string type = message.value("type", ""), url = message.value("url", "");
  triggered_ |= type == "trigger";
  if (type == "trigger" || url.find(within_) == std::string::npos) return;
  if (type == "lost") throw browserError("the page's GPU device was lost: {}", message.value("message", ""));

  Source& source = sources_.try_emplace(realm, Source{realm, url}).first->second;
  const uint64_t frames = message.value("frames", uint64_t{0});
  lastActivity_ = Clock::now();
  if (frames != source.frames) lastFrame_ = lastActivity_;
  if (frames > 0 && !firstFrame_) firstFrame_ = lastActivity_;
  source.frames = frames;
  source.submits = message.value("submits", uint64_t{0});
  source.canvas = message.value("canvas", false);
  if (type == "captured") source.capturedAt = lastActivity_;
  if (type == "canvas" && frames == 0) source.capturedAt.reset();
}

const ProbedPage::Source* ProbedPage::leader() const {
  const Source* best = nullptr;
  const auto rank = [](const Source& source) {
    return std::tuple(source.canvas && source.frames > 0, source.frames, source.submits);
  };
  for (const auto& [realm, source] : sources_) {
    if (!best || rank(source) > rank(*best)) best = &source;
  }
  return best;
}

const ProbedPage::Source* ProbedPage::finishedSource(bool idle) {
  const Source* compute = nullptr;
  bool anyCanvas = false;
  for (const auto& [realm, source] : sources_) {
    if (!tab_.alive(realm)) continue;
    anyCanvas |= source.canvas;
    if (source.capturedAt && source.canvas) return &source;
    if (source.capturedAt) compute = &source;
  }
  if (!compute || idle || settings_.bySubmit) return compute;
  const auto waited = Clock::now() - *compute->capturedAt;
  const bool settled = waited > kLongestCanvasGrace || (waited > kCanvasGrace && tab_.loaded() && tab_.networkIdle());
  return !anyCanvas && settled ? compute : nullptr;
}

const ProbedPage::Source* ProbedPage::waitForCapture(browser::Timeout firstPatience, browser::Timeout patience,
                                                     Progress& progress) {
  const std::chrono::duration<double, std::milli> delay(settings_.afterMs);
  while (true) {
    tab_.pumpUntil([&] { return triggered_ || finishedSource(false); }, 100ms);
    if (std::exchange(triggered_, false)) tellAll("__framescope.trigger()");
    const Source* first = leader();
    progress.update(first ? fmt::format("frame {}", first->frames) : "waiting for WebGPU");

    const auto now = Clock::now();
    if (!tab_.networkIdle(0ms) || (firstFrame_ && now - *firstFrame_ < delay)) lastActivity_ = now;
    const browser::Timeout limit = first && first->frames > 0 ? patience : firstPatience;
    if (now - lastActivity_ > limit && isComputing(first ? first->realm : browser::Realm{}))
      lastActivity_ = Clock::now();
    const bool idle = now - lastActivity_ > limit || (now - lastFrame_ - delay) / kBusyPatience > firstPatience;
    if (const Source* finished = finishedSource(idle); finished || idle) return finished;
  }
}

// A realm that is busy with script sends nothing, and has not stopped.
bool ProbedPage::isComputing(const browser::Realm& realm) {
  const auto answered = std::make_shared<bool>(!tab_.alive(realm));
  tab_.connection().post("Runtime.evaluate", {{"expression", "0"}},
                         realm.sessionId.empty() ? tab_.sessionId() : realm.sessionId,
                         [answered](Json&, const std::string&) { *answered = true; });
  return !tab_.pumpUntil([&] { return *answered; }, kLongestIdleAnswer);
}

void ProbedPage::tellAll(const std::string& expression) {
  for (const auto& [realm, source] : sources_) tell(tab_, realm, expression);
}

void ProbedPage::receive(const Source& source, capture::Writer& writer, capture::Metadata& metadata,
                         Progress& progress) {
  Receiver receiver(writer);
  browser::Courier courier(browser_, tab_, source.realm, "__framescope.courier");
  const auto ask = [&](const char* expression) {
    try {
      return tab_.evaluate(expression, source.realm, kBatchTimeout);
    } catch (const browser::CommandError& error) {
      throw browserError("the capture could not be taken out of the page: {}", error.what());
    }
  };
  // Every read would wait behind a frame, and nobody will see this page again.
  if (!browser_.connected()) tellAll("__framescope.stopAnimation()");
  courier.expect(ask("__framescope.largeBytes()"));
  Json message;
  while (!(message = ask("__framescope.next()")).contains("end")) {
    receiver.addBatch(courier.unpack(message.at("data")), message.at("index").get_ref<const std::string&>());
    progress.update(sizeText(receiver.bytesReceived()));
  }
  // On a machine with two GPUs, the page may have chosen the other.
  const auto used = browser::AdapterInfo::fromJson(message.at("end").value("adapter", Json()));
  if (!used.vendor.empty() &&
      std::tie(used.vendor, used.device) != std::tie(browser_.adapter().vendor, browser_.adapter().device)) {
    metadata.adapter = used.name();
    metadata.softwareAdapter = used.software;
  }
  metadata.firstFrame = message.at("end").at("firstFrame");
  for (const Json& note : message["end"].at("notes")) metadata.notes.push_back({note.at("text"), note.at("gap")});
  for (const auto& [realm, other] : sources_) {
    if (&other == &source || other.submits == 0 || !tab_.alive(realm)) continue;
    metadata.notes.push_back({fmt::format(
        "{} also uses WebGPU, with frames of its own. To capture those, name it with --within", other.url)});
  }
  writer.addStacks(resolveStacks(tab_, source.realm, message["end"].at("stacks")));
  tellAll("__framescope.stop()");
  // A connected browser's page goes on without us, so it must have heard before we leave.
  tab_.evaluate("0", source.realm);
}

std::string ProbedPage::pageErrors() const { return pageErrorLines(tab_); }

}  // namespace framescope::record
