#include "record/capture_page.hpp"

#include "base/assets.hpp"
#include "base/units.hpp"
#include "record/probed_page.hpp"

namespace framescope::record {
namespace {

using namespace std::chrono_literals;

constexpr uint32_t kDefaultFrame = 10;
constexpr double kDefaultAfterMs = 1000;
constexpr browser::Timeout kDefaultPatience = 10s;
/// With no frame asked for, a page that has stopped is not an error, so there is no reason to wait long.
constexpr browser::Timeout kStoppedPatience = 2s;

bool isAutomatic(const Trigger& trigger) { return !trigger.frame && !trigger.afterSeconds && !trigger.manual; }

ProbeSettings settingsFor(const Trigger& trigger) {
  if (isAutomatic(trigger)) return {kDefaultFrame, kDefaultAfterMs, trigger.frames};
  return {trigger.frame.value_or(0), trigger.afterSeconds.value_or(0) * 1000, trigger.frames, trigger.manual};
}

browser::Timeout patienceFor(const Trigger& trigger, const browser::Browser& browser) {
  if (trigger.timeoutSeconds) return browser::Timeout(static_cast<int64_t>(*trigger.timeoutSeconds * 1000));
  return trigger.manual || browser.options().headed ? browser::kNoTimeout : kDefaultPatience;
}

/// Settings with which another load of a page that fell idle would give a capture.
std::optional<ProbeSettings> nextAttempt(const ProbedPage::Source& leader, const Trigger& trigger,
                                         ProbeSettings settings) {
  if (leader.canvas && leader.frames == 0 && leader.submits > 0 && !trigger.manual) {
    note("the page has a canvas but presents nothing, so each submit counts as a frame");
    settings.bySubmit = true;
    return settings;
  }
  const uint64_t last = leader.frames - trigger.frames;
  if (!isAutomatic(trigger) || leader.frames < trigger.frames || settings.afterMs == 0) return std::nullopt;
  note(fmt::format("the page stopped after {}, so it is loaded again to capture frame {}",
                   counted(leader.frames, "frame"), last));
  return ProbeSettings{static_cast<uint32_t>(last), 0, trigger.frames, false, settings.bySubmit};
}

std::string whyNothingCame(const ProbedPage::Source* leader, const Trigger& trigger, const ProbeSettings& settings) {
  constexpr std::string_view kCure = "If it is only slow, raise --timeout";
  if (!leader && !trigger.within.empty())
    return fmt::format("no document or worker whose address holds '{}' used WebGPU. Check --within", trigger.within);
  if (!leader) return fmt::format("the page never used WebGPU. {}; for a WebGL page, use `framescope watch`", kCure);
  if (trigger.manual)
    return "the page stopped before a capture was asked for and drawn. Press F9, or call framescope.capture()";
  if (leader->frames == 0)
    return fmt::format("the page made a WebGPU device but never drew a frame or submitted work. {}", kCure);
  const std::string stopped = fmt::format("the page stopped after {}", counted(leader->frames, "frame"));
  if (trigger.afterSeconds)
    return fmt::format("{}, before --after was up. Ask for an earlier time. {}", stopped, kCure);
  return fmt::format(
      "{}, before the end of frame {}. Frames count from 0: ask for an earlier --frame or fewer --frames. {}", stopped,
      uint64_t{settings.frame} + settings.frames - 1, kCure);
}

}  // namespace

capture::Metadata capturePage(browser::Browser& browser, const std::string& url, const Trigger& trigger,
                              capture::Writer& writer, Progress& progress) {
  capture::Metadata metadata{.writer = fmt::format("framescope {}", version()),
                             .url = url,
                             .browser = browser.version(),
                             .adapter = browser.adapter().name(),
                             .softwareAdapter = browser.adapter().software};
  const browser::Timeout patience = patienceFor(trigger, browser);
  const bool quickToGiveUp = isAutomatic(trigger) && !trigger.timeoutSeconds;
  for (ProbeSettings settings = settingsFor(trigger);;) {
    progress.stage(trigger.manual ? "Waiting for F9 or framescope.capture()" : "Running the page");
    ProbedPage page(browser, url, settings, trigger);
    if (const auto* source = page.waitForCapture(patience, quickToGiveUp ? kStoppedPatience : patience, progress)) {
      progress.stage("Saving the capture");
      writer.begin(metadata);
      page.receive(*source, writer, metadata, progress);
      writer.finish(metadata);
      return metadata;
    }
    browser.checkGpuProcess();
    const auto next = page.leader() ? nextAttempt(*page.leader(), trigger, settings) : std::nullopt;
    if (!next) throw inputError("{}{}", whyNothingCame(page.leader(), trigger, settings), page.pageErrors());
    settings = *next;
  }
}

}  // namespace framescope::record
