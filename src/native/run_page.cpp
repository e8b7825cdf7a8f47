#include "base/json.hpp"
#include "browser/tab.hpp"
#include "common/protocol.hpp"
#include "native/frame_source.hpp"
#include "record/probe_script.hpp"

namespace framescope::native {
namespace {

using Clock = std::chrono::steady_clock;

/// Submits with no canvas may be the start-up work of a page that is about to make one.
constexpr auto kCanvasGrace = std::chrono::seconds(2);
/// A page that loads, or waits for a slow frame, gets this many times the usual patience.
constexpr int kBusyPatience = 12;

/// The reports of all of a page's documents and workers.
struct PageWatch {
  void hear(const std::string& text) {
    const Json state = Json::parse(text, nullptr, false);
    if (!state.is_object()) return;
    outcome.usedWebGpu = true;
    lastReport = Clock::now();
    if (const uint64_t frames = state.value("frames", uint64_t{0}); frames > outcome.frames) {
      outcome.frames = frames;
      lastFrame = lastReport;
    }
    if (!firstSubmit && state.value("submits", uint64_t{0}) > 0) firstSubmit = lastReport;
    canvas |= state.value("canvas", false);
    done |= state.value("done", false);
  }

  PageOutcome outcome;
  bool canvas = false;
  bool done = false;
  Clock::time_point lastReport = Clock::now();
  Clock::time_point lastFrame = Clock::now();
  std::optional<Clock::time_point> firstSubmit;
};

}  // namespace

PageOutcome runPage(browser::Browser& browser, const std::string& url, const FrameRange& range, Progress& progress) {
  PageWatch page;
  browser::Tab tab(browser, url);
  const Json settings{{"marker", protocol::kFrameMarker},
                      {"firstFrame", range.first},
                      {"frames", range.count},
                      {"bySubmit", range.bySubmit},
                      {"destroyAtEnd", range.destroyAtEnd}};
  tab.inject(record::probeScript("bridge-probe.js", settings),
             [&](const browser::Realm&, const std::string& text) { page.hear(text); });
  tab.navigate(url);
  page.lastReport = page.lastFrame = Clock::now();

  while (!tab.pumpUntil([&] { return page.done; }, std::chrono::milliseconds(100))) {
    progress.update(page.outcome.usedWebGpu ? fmt::format("frame {}", page.outcome.frames) : "waiting for WebGPU");
    const auto since = [](Clock::time_point then) {
      return std::chrono::duration_cast<browser::Timeout>(Clock::now() - then);
    };
    const bool settled = tab.loaded() && tab.networkIdle();
    const bool awaitsGpu = range.count > 0 && page.outcome.frames >= uint64_t{range.first} + range.count;
    const bool stopped = (settled && !awaitsGpu && since(page.lastReport) > range.patience) ||
                         since(page.lastFrame) / kBusyPatience > range.patience;
    // Someone at a window may yet lead the page to its canvas.
    const bool neverDraws = settled && !page.canvas && page.firstSubmit && since(*page.firstSubmit) > kCanvasGrace &&
                            !browser.options().headed;
    page.outcome.onlySubmits = (stopped || neverDraws) && page.firstSubmit && page.outcome.frames == 0;
    if (stopped || page.outcome.onlySubmits) break;
  }
  for (const std::string& error : tab.pageErrors()) page.outcome.errors += "\n  " + error;
  if (!page.outcome.errors.empty()) page.outcome.errors.insert(0, "\nThe page reported:");
  return page.outcome;
}

}  // namespace framescope::native
