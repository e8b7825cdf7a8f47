#include "record/capture_page.hpp"

#include <cmath>

#include "base/assets.hpp"
#include "base/units.hpp"
#include "browser/wgsl_features.hpp"
#include "record/probed_page.hpp"
#include "timeline/unit.hpp"

namespace framescope::record {
namespace {

using namespace std::chrono_literals;

constexpr uint32_t kDefaultFrame = 10;
constexpr double kDefaultAfterMs = 1000;
constexpr browser::Timeout kDefaultPatience = 10s;
/// Nobody can press F9 in a headless browser, but the page may have a timer for its own call.
constexpr browser::Timeout kUnattendedManualPatience = 2min;
/// With no frame asked for, a page that has stopped is not an error, so there is no reason to wait long.
constexpr browser::Timeout kStoppedPatience = 2s;

constexpr browser::Timeout kHitchPatience = 1min;

bool isAutomatic(const Trigger& trigger) { return !trigger.frame && !trigger.afterSeconds && !trigger.manual; }

ProbeSettings settingsFor(const Trigger& trigger, bool deterministic) {
  ProbeSettings settings{trigger.frame.value_or(0), trigger.afterSeconds.value_or(0) * 1000, trigger.frames,
                         trigger.manual};
  if (isAutomatic(trigger))
    settings = {.frame = kDefaultFrame, .afterMs = kDefaultAfterMs, .frames = trigger.frames, .unitSubmits = 0};
  // On the page's fixed clock a time is a frame. What is left of it only marks the settings as the first attempt's.
  if (deterministic && settings.afterMs > 0) {
    settings.frame = std::max(settings.frame, static_cast<uint32_t>(std::lround(settings.afterMs * 60 / 1000)));
    settings.afterMs = 1;
  }
  settings.hitchMs = trigger.hitchMs.value_or(0);
  return settings;
}

ProbedPage::Patience patienceFor(const Trigger& trigger, const browser::Browser& browser) {
  if (trigger.timeoutSeconds) {
    const browser::Timeout asked(static_cast<int64_t>(*trigger.timeoutSeconds * 1000));
    return {asked, asked, asked, trigger.hitchMs ? asked : browser::kNoTimeout};
  }
  browser::Timeout first = trigger.manual ? kUnattendedManualPatience : kDefaultPatience;
  if (browser.options().headed || (trigger.manual && browser.visible())) first = browser::kNoTimeout;
  return {first, isAutomatic(trigger) ? kStoppedPatience : first, kDefaultPatience,
          trigger.hitchMs && !browser.options().headed ? kHitchPatience : browser::kNoTimeout};
}

/// Of a page with no canvas that has stopped: its last units, or all of a long run in which nothing repeats.
std::optional<ProbeSettings> lastUnits(std::span<const uint32_t> signatures, const ProbeSettings& settings) {
  timeline::Unit unit = timeline::findUnit(signatures);
  // Layers repeat within one inference too, with no wait between them.
  const bool ranOnce = !unit.repeats || (!unit.sure && unit.submits > 1);
  if (ranOnce && signatures.size() > kDefaultFrame) unit = {signatures.size()};
  const size_t units = (signatures.size() - unit.start) / unit.submits;
  if (unit.submits == 1 || units < settings.frames) return std::nullopt;
  note(fmt::format("the page stopped after {}, so it is loaded again to capture the last {}",
                   counted(signatures.size(), "submit"), countText(unit.submits * settings.frames)));
  // What comes before the first whole unit is frame 0.
  const auto frame = static_cast<uint32_t>(units - settings.frames + (unit.start > 0 ? 1 : 0));
  return ProbeSettings{frame, 0, settings.frames, false, settings.bySubmit, unit.submits, unit.start};
}

/// Settings with which another load of the page would give a capture.
std::optional<ProbeSettings> nextAttempt(ProbedPage& page, const Trigger& trigger, ProbeSettings settings) {
  using Ending = ProbedPage::Ending;
  if (!page.leader() || page.ending() == Ending::Stuck || trigger.manual || trigger.hitchMs) return std::nullopt;
  const ProbedPage::Source& leader = *page.leader();
  const auto& departure = page.visit().departure();
  const bool neverPresented = leader.canvas && leader.frames == 0 && leader.submits > 0;
  if (!departure && !settings.bySubmit &&
      (neverPresented || (page.ending() == Ending::OnlyComputes && isAutomatic(trigger)))) {
    note(fmt::format("the page has a canvas but {}, so it is loaded again, and each submit counts as a frame",
                     neverPresented ? "presents nothing" : "has stopped presenting while it computes"));
    settings.bySubmit = true;
    return settings;
  }
  if (!isAutomatic(trigger) || leader.framesWithWork < trigger.frames || settings.afterMs == 0) return std::nullopt;
  if (departure && !departure->held) return std::nullopt;
  if (!leader.canvas && !departure) {
    if (const auto whole = lastUnits(leader.signatures, settings)) return whole;
  }
  // A page may leave by the clock, and draw fewer frames the next time.
  const uint64_t frame = (leader.framesWithWork - trigger.frames) / (departure ? 2 : 1);
  note(fmt::format("{} after {}, so it is loaded again to capture frame {}{}",
                   departure ? departure->what : "the page stopped", counted(leader.framesWithWork, "frame"), frame,
                   page.pageErrors()));
  return ProbeSettings{static_cast<uint32_t>(frame), 0, trigger.frames, false, settings.bySubmit};
}

std::string whyNothingCame(ProbedPage& page, const Trigger& trigger, const ProbeSettings& settings) {
  constexpr std::string_view kCure = "If it is only slow, raise --timeout";
  Visit& visit = page.visit();
  const ProbedPage::Source* leader = page.leader();
  if (page.ending() == ProbedPage::Ending::Stuck) return visit.whyStuck();
  if (const auto& departure = visit.departure()) {
    // Only a page that was kept has told how far it came.
    const bool drew = departure->held && leader && leader->frames > 0;
    return fmt::format(
        "{}{}, before the capture was made. {}. {}", departure->what,
        drew ? " after " + counted(leader->frames, "frame") : "", departure->cure(),
        drew && !trigger.manual ? "Or ask for an earlier --frame" : "To lead the way yourself, use --headed --manual");
  }
  if (!leader && !trigger.canvas.empty())
    return fmt::format(
        "nothing was drawn to a canvas that '{}' matches. --canvas takes a CSS selector, webgl or webgpu",
        trigger.canvas);
  if (!leader && !trigger.within.empty())
    return fmt::format("no document or worker whose address holds '{}' used WebGPU or WebGL. Check --within",
                       trigger.within);
  if (!leader) return "the page never used WebGPU or WebGL. " + visit.whyNoWork();
  if (trigger.hitchMs && leader->frames > 0)
    return fmt::format(
        "none of the page's {} took longer than {:g} ms. Lower --on-hitch, or raise --timeout to wait longer",
        counted(leader->frames, "frame"), *trigger.hitchMs);
  if (trigger.manual)
    return "the page stopped before a capture was asked for and drawn. Press F9, or call framescope.capture()";
  if (leader->frames == 0)
    return fmt::format("the page made a WebGPU device but never drew a frame or submitted work. {}", visit.whyNoWork());
  std::string_view how = visit.usesDestroyedDevice() ? "destroyed its device" : "stopped";
  if (page.ending() == ProbedPage::Ending::OnlyComputes) how = "goes on computing, but stopped presenting";
  const std::string stopped = fmt::format("the page {} after {}", how, counted(leader->frames, "frame"));
  if (trigger.afterSeconds)
    return fmt::format("{}, before --after was up. Ask for an earlier time. {}", stopped, kCure);
  return fmt::format(
      "{}, before the end of frame {}. Frames count from 0: ask for an earlier --frame or fewer --frames. {}", stopped,
      uint64_t{settings.frame} + settings.frames - 1, kCure);
}

}  // namespace

capture::Metadata capturePage(browser::Browser& browser, const std::string& url, const Trigger& trigger,
                              capture::Writer& writer, Progress& progress, std::string_view savedTimeline) {
  capture::Metadata metadata{.writer = fmt::format("framescope {}", version()),
                             .url = url,
                             .browser = browser.version(),
                             .adapter = browser.adapter().name(),
                             .softwareAdapter = browser.adapter().software,
                             .conditions = browser.options().page.conditions};
  const ProbedPage::Patience patience = patienceFor(trigger, browser);
  const std::vector<std::string> unshipped = browser::unshippedWgslFeatures(browser);
  for (ProbeSettings settings = settingsFor(trigger, metadata.conditions.deterministic);;) {
    progress.stage(trigger.manual ? "Waiting for F9 or framescope.capture()" : "Running the page");
    ProbedPage page(browser, url, settings, trigger, unshipped);
    if (const auto* source = page.waitForCapture(patience, progress)) {
      progress.stage("Saving the capture");
      if (source->webGl) {
        const browser::AdapterInfo adapter = browser.webGlAdapter();
        std::tie(metadata.api, metadata.adapter, metadata.softwareAdapter) =
            std::tuple("webgl", adapter.name(), adapter.software);
      }
      writer.begin(metadata);
      page.receive(*source, writer, metadata, progress);
      writer.addTimeline(savedTimeline);
      writer.finish(metadata);
      return metadata;
    }
    browser.checkGpuProcess();
    const auto next = nextAttempt(page, trigger, settings);
    if (!next) throw inputError("{}{}", whyNothingCame(page, trigger, settings), page.pageErrors());
    settings = *next;
  }
}

}  // namespace framescope::record
