#include "record/probed_page.hpp"

#include "base/json.hpp"
#include "base/units.hpp"
#include "browser/courier.hpp"
#include "record/capture_origins.hpp"
#include "record/probe_script.hpp"
#include "record/receiver.hpp"
#include "timeline/unit.hpp"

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
/// A page with no canvas is watched for its unit of work for at least this long.
constexpr auto kShortestSearch = 700ms;

}  // namespace

ProbedPage::ProbedPage(browser::Browser& browser, const std::string& url, const ProbeSettings& settings,
                       const Trigger& trigger, std::vector<std::string> hiddenWgslFeatures)
    : browser_(browser),
      settings_(settings),
      within_(trigger.within),
      withStacks_(trigger.stacks),
      visit_(browser, url,
             {WantedApis::Both, within_, settings.manual && browser.visible(), std::move(hiddenWgslFeatures),
              trigger.timeoutSeconds}) {
  const Json forProbe{{"frame", settings.frame},         {"afterMs", settings.afterMs},
                      {"frames", settings.frames},       {"manual", settings.manual},
                      {"bySubmit", settings.bySubmit},   {"eachFrameAlone", !within_.empty()},
                      {"stacks", trigger.stacks},        {"unitSubmits", settings.unitSubmits},
                      {"unitStart", settings.unitStart}, {"hitchMs", settings.hitchMs},
                      {"canvas", trigger.canvas}};
  visit_.open("capture-probe.js", forProbe,
              [this](const browser::Realm& realm, const std::string& text) { onMessage(realm, text); });
  lastActivity_ = lastFrame_ = Clock::now();
}

void ProbedPage::onMessage(const browser::Realm& realm, const std::string& text) {
  const Json message = Json::parse(text, nullptr, false);
  if (!message.is_object()) return;
  const std::string type = message.value("type", ""), url = message.value("url", "");
  triggered_ |= type == "trigger";
  if (triggered_ && !triggeredAt_) triggeredAt_ = Clock::now();
  if (type == "trigger" || url.find(within_) == std::string::npos) return;
  if (type == "lost") throw browserError("the page's GPU device was lost: {}", message.value("message", ""));

  const bool webGl = message.value("api", "") == "webgl";
  Source& source = sources_.try_emplace({realm, webGl}, Source{realm, url, webGl}).first->second;
  source.canvases.clear();
  for (const Json& name : message.value("canvases", Json::array()))
    source.canvases.push_back(name.is_string() ? name.get<std::string>() : "");
  const uint64_t frames = message.value("frames", uint64_t{0});
  lastActivity_ = Clock::now();
  const uint64_t submits = message.value("submits", uint64_t{0});
  if (submits != source.submits) source.lastSubmit = lastActivity_;
  if (frames != source.frames) {
    source.lastFrame = lastFrame_ = lastActivity_;
    source.unpresentedSince.reset();
  } else if (submits != source.submits && !source.unpresentedSince) {
    source.unpresentedSince = lastActivity_;
  }
  if (frames > 0 && !firstFrame_) firstFrame_ = lastActivity_;
  source.frames = frames;
  source.submits = submits;
  source.framesWithWork = message.value("framesWithWork", uint64_t{0});
  source.recording = message.value("recording", false);
  source.canvas = message.value("canvas", false);
  if (type == "captured") source.capturedAt = lastActivity_;
  if (type == "canvas" && frames == 0) source.capturedAt.reset();
  for (const Json& signature : message.value("signatures", Json::array())) {
    if (signature.is_number_unsigned()) source.signatures.push_back(signature);
  }
  if (submits > 0 && !source.firstSubmit) source.firstSubmit = lastActivity_;
  if (settings_.unitSubmits == 0 && !source.canvas && !source.hasUnit && !webGl) tellUnit(source);
}

void ProbedPage::tellUnit(Source& source) {
  const auto age = Clock::now() - source.firstSubmit.value_or(Clock::now());
  if (age < kShortestSearch || !timeline::searchIsOver(source.signatures, std::chrono::duration<double>(age).count()))
    return;
  timeline::Unit unit = timeline::findUnit(source.signatures);
  if (!unit.repeats) unit.submits = timeline::longestStretch(source.signatures);
  source.hasUnit = true;
  if (unit.submits > 1) {
    note(unit.repeats
             ? fmt::format("the page repeats a unit of {} submits, which counts as a frame", countText(unit.submits))
             : fmt::format("the page's work was not seen to repeat, so {} submits count as a frame",
                           countText(unit.submits)));
  }
  tell(tab_, source.realm, fmt::format("__framescope.countUnits({}, {})", unit.submits, unit.start));
}

bool ProbedPage::yieldsToWebGpu(const Source& source) const {
  return source.webGl && std::ranges::any_of(sources_, [&](const auto& entry) {
           const Source& other = entry.second;
           return !other.webGl && other.submits > 0 && tab_.alive(other.realm);
         });
}

const ProbedPage::Source* ProbedPage::leader() const {
  const Source* best = nullptr;
  const auto rank = [this](const Source& source) {
    return std::tuple(tab_.alive(source.realm) && source.submits > 0, !yieldsToWebGpu(source),
                      source.canvas && source.frames > 0, source.frames, source.submits);
  };
  for (const auto& [key, source] : sources_) {
    if (!best || rank(source) > rank(*best)) best = &source;
  }
  return best;
}

bool ProbedPage::onlyComputes(const Source& source) const {
  if (!source.canvas || !source.unpresentedSince || !tab_.alive(source.realm)) return false;
  // Until it is asked for a capture, such a page may yet be led to draw.
  if (settings_.manual && !triggeredAt_) return false;
  const auto since = std::max(*source.unpresentedSince, triggeredAt_.value_or(Clock::time_point()));
  return source.lastSubmit - since > patience_.unpresented;
}

const ProbedPage::Source* ProbedPage::finishedSource(bool over) {
  const Source* compute = nullptr;
  bool mayPresent = false;
  for (const auto& [key, source] : sources_) {
    if (!tab_.alive(source.realm) || yieldsToWebGpu(source)) continue;
    mayPresent |= source.canvas && Clock::now() - source.lastFrame < patience_.unpresented;
    if (source.capturedAt && source.canvas) return &source;
    if (source.capturedAt) compute = &source;
  }
  if (!compute || over || settings_.bySubmit) return compute;
  const auto waited = Clock::now() - *compute->capturedAt;
  const bool settled = waited > kLongestCanvasGrace || (waited > kCanvasGrace && tab_.loaded() && tab_.networkIdle());
  return !mayPresent && settled ? compute : nullptr;
}

std::optional<ProbedPage::Ending> ProbedPage::endingNow() {
  visit_.update();
  const Source* first = leader();
  if (const auto& departure = visit_.departure()) {
    // The frames that were asked for have begun, and the page is kept for them.
    if (!departure->held || !first || !first->recording) return Ending::Departed;
  }
  if (visit_.stuck(patience_.first)) return Ending::Stuck;
  if (first && onlyComputes(*first)) {
    if (!settings_.manual) return Ending::OnlyComputes;
    if (!std::exchange(settings_.bySubmit, true)) {
      note("the page has a canvas but presents nothing, so each submit counts as a frame");
      tellAll("__framescope.countSubmits()");
    }
  }
  const auto now = Clock::now();
  if (firstFrame_ && now - *firstFrame_ > patience_.forHitch) return Ending::NoHitch;
  const std::chrono::duration<double, std::milli> delay(settings_.afterMs);
  // A realm that is busy with script sends nothing, and has not stopped.
  const bool busy = visit_.blockedFor() > kLongestIdleAnswer;
  if (busy || !tab_.networkIdle(0ms) || (firstFrame_ && now - *firstFrame_ < delay)) lastActivity_ = now;
  // A page may try WebGL once, and then go on to start WebGPU.
  const bool mayGoOn = first && first->webGl && sources_.size() > 1;
  const browser::Timeout limit = first && first->frames > 0 && !mayGoOn ? patience_.later : patience_.first;
  if (now - lastActivity_ > limit && visit_.answers(kLongestIdleAnswer)) return Ending::Idle;
  if ((now - lastFrame_ - delay) / kBusyPatience > patience_.first) return busy ? Ending::Stuck : Ending::Idle;
  return std::nullopt;
}

const ProbedPage::Source* ProbedPage::waitForCapture(const Patience& patience, Progress& progress) {
  patience_ = patience;
  while (true) {
    const auto departed = [&] { return visit_.departure() && !(leader() && leader()->recording); };
    tab_.pumpUntil([&] { return triggered_ || departed() || finishedSource(false); }, 100ms);
    if (std::exchange(triggered_, false)) tellAll("__framescope.trigger()");
    progress.update(leader() ? fmt::format("frame {}", leader()->frames) : "waiting for a frame");
    const std::optional<Ending> ending = endingNow();
    ending_ = ending.value_or(ending_);
    if (ending == Ending::Stuck) return nullptr;
    if (const Source* finished = finishedSource(ending.has_value()); finished || ending) return finished;
  }
}

void ProbedPage::tellAll(const std::string& expression) {
  for (const auto& [key, source] : sources_) tell(tab_, source.realm, expression);
}

void ProbedPage::receive(const Source& source, capture::Writer& writer, capture::Metadata& metadata,
                         Progress& progress) {
  try {
    transfer(source, writer, metadata, progress);
  } catch (const Error& error) {
    if (error.status() != ExitStatus::BrowserFailed) throw;
    // The news of a navigation comes a moment after its document has ended.
    tab_.pumpUntil([] { return false; }, kLongestIdleAnswer);
    visit_.update();
    const auto& departure = visit_.departure();
    if (departure && !departure->held)
      throw inputError("{} while its capture was being saved. {}", departure->what, departure->cure());
    if (tab_.alive(source.realm)) throw;
    throw inputError("{} ended while its capture was being saved. Keep it running for longer", source.url);
  }
}

void ProbedPage::transfer(const Source& source, capture::Writer& writer, capture::Metadata& metadata,
                          Progress& progress) {
  Receiver receiver(writer);
  browser::Courier courier(browser_, tab_, source.realm, "__framescope.courier");
  const auto ask = [&](const char* expression) {
    const auto stillWorks = [this] {
      if (visit_.stuck(patience_.first)) throw inputError("the capture could not be saved: {}", visit_.whyStuck());
    };
    try {
      return tab_.evaluate(expression, source.realm, kBatchTimeout, stillWorks);
    } catch (const browser::CommandError& error) {
      throw browserError("the capture could not be taken out of the page: {}", error.what());
    }
  };
  // Every read would wait behind a frame, and nobody will see this page again.
  if (!browser_.connected()) tellAll("__framescope.stopAnimation()");
  courier.expect(ask("__framescope.largeBytes()"));
  Json message;
  while (!(message = ask(source.webGl ? "__framescope.next('webgl')" : "__framescope.next()")).contains("end")) {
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
  noteOtherSources(source, metadata);
  if (const auto& departure = visit_.departure())
    metadata.notes.push_back({departure->what + ", but was kept from going until the capture was saved"});
  metadata.url = visit_.address();
  writeOrigins(tab_, source.realm, message["end"].at("origins"), withStacks_, writer);
  tellAll("__framescope.stop()");
  // A connected browser's page goes on without us, so it must have heard before we leave.
  tab_.evaluate("0", source.realm);
}

void ProbedPage::noteOtherSources(const Source& source, capture::Metadata& metadata) const {
  for (const auto& [key, other] : sources_) {
    if (&other == &source || other.submits == 0 || !tab_.alive(other.realm)) continue;
    const std::string_view api = other.webGl ? "WebGL" : "WebGPU";
    if (other.webGl == source.webGl) {
      metadata.notes.push_back({fmt::format(
          "{} also uses {}, with frames of its own. To capture those, name it with --within", other.url, api)});
    } else if (other.frames > 1) {
      const bool isNamed = other.canvases.size() == 1 && !other.canvases[0].empty();
      metadata.notes.push_back({fmt::format(
          "the page also draws with {}, which is not in this capture. To capture that, give --canvas '{}'", api,
          isNamed       ? other.canvases[0]
          : other.webGl ? "webgl"
                        : "webgpu")});
    }
  }
}

std::string ProbedPage::pageErrors() const { return pageErrorLines(tab_); }

}  // namespace framescope::record
