#include "base/json.hpp"
#include "browser/tab.hpp"
#include "common/protocol.hpp"
#include "native/frame_source.hpp"
#include "record/probe_script.hpp"
#include "record/visit.hpp"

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
    outcome.usedGpu = true;
    lastReport = Clock::now();
    if (const uint64_t frames = state.value("frames", uint64_t{0}); frames > outcome.frames) {
      outcome.frames = frames;
      lastFrame = lastReport;
    }
    if (!firstSubmit && state.value("submits", uint64_t{0}) > 0) firstSubmit = lastReport;
    webGpu |= state.value("webGpu", false);
    if (!firstWebGlFrame && state.value("webGlFrames", uint64_t{0}) > 0) firstWebGlFrame = lastReport;
    canvas |= state.value("canvas", false);
    done |= state.value("done", false);
  }

  PageOutcome outcome;
  bool webGpu = false;
  bool canvas = false;
  bool done = false;
  Clock::time_point lastReport = Clock::now();
  Clock::time_point lastFrame = Clock::now();
  std::optional<Clock::time_point> firstSubmit;
  std::optional<Clock::time_point> firstWebGlFrame;
};

}  // namespace

PageOutcome runPage(browser::Browser& browser, const std::string& url, const FrameRange& range, Progress& progress) {
  PageWatch page;
  const bool headed = browser.options().headed;
  record::Visit visit(browser, url,
                      {.apis = record::WantedApis::Both,
                       .follows = headed && range.count == 0,
                       .hiddenWgslFeatures = range.hiddenWgslFeatures,
                       .timeoutSeconds = std::chrono::duration<double>(range.patience).count()});
  browser::Tab& tab = visit.tab();
  const auto [side, x, y, width, height] = protocol::kMarkerCopy;
  const Json settings{{"webGl", range.webGl},
                      {"markerCopy", {{"side", side}, {"x", x}, {"y", y}, {"width", width}, {"height", height}}},
                      {"marker", protocol::kFrameMarker},
                      {"firstFrame", range.first},
                      {"frames", range.count},
                      {"bySubmit", range.bySubmit},
                      {"destroyAtEnd", range.destroyAtEnd}};
  visit.open("bridge-probe.js", settings, [&](const browser::Realm&, const std::string& text) { page.hear(text); });
  page.lastReport = page.lastFrame = Clock::now();

  while (!tab.pumpUntil([&] { return page.done; }, std::chrono::milliseconds(100))) {
    progress.update(page.outcome.usedGpu ? fmt::format("frame {}", page.outcome.frames) : "waiting for a frame");
    const auto since = [](Clock::time_point then) {
      return std::chrono::duration_cast<browser::Timeout>(Clock::now() - then);
    };
    const bool settled = tab.loaded() && tab.networkIdle();
    const bool awaitsGpu = range.count > 0 && page.outcome.frames >= uint64_t{range.first} + range.count;
    visit.update();
    if (const auto& departure = visit.departure(); departure && !(departure->held && awaitsGpu)) {
      page.outcome.cause = fmt::format("{}. {}", departure->what, departure->cure());
      break;
    }
    if (visit.stuck(range.patience)) {
      page.outcome.cause = visit.whyStuck();
      break;
    }
    page.outcome.onlyWebGl =
        !range.webGl && !page.webGpu && page.firstWebGlFrame && settled && since(*page.firstWebGlFrame) > kCanvasGrace;
    if (page.outcome.onlyWebGl) break;
    const bool quiet = since(page.lastReport) > range.patience && visit.answers(std::chrono::milliseconds(300));
    const bool stopped = (settled && !awaitsGpu && quiet) || since(page.lastFrame) / kBusyPatience > range.patience;
    // Someone at a window may yet lead the page to its canvas.
    const bool neverDraws = settled && page.firstSubmit && !headed &&
                            since(*page.firstSubmit) > (page.canvas ? range.patience : browser::Timeout(kCanvasGrace));
    page.outcome.onlySubmits = (stopped || neverDraws) && page.firstSubmit && page.outcome.frames == 0;
    if (stopped || page.outcome.onlySubmits) break;
  }
  if (!page.outcome.usedGpu && page.outcome.cause.empty())
    page.outcome.cause = "the page never used WebGPU or WebGL. " + visit.whyNoWork();
  page.outcome.errors = record::pageErrorLines(tab);
  return page.outcome;
}

}  // namespace framescope::native
