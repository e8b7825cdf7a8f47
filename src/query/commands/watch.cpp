#include "report/watch.hpp"

#include <cstdio>

#include "frame/sources.hpp"
#include "query/file_arguments.hpp"
#include "query/options.hpp"
#include "query/page_options.hpp"
#include "report/page.hpp"

namespace framescope::query {
namespace {

struct WatchSettings {
  std::string page;
  std::filesystem::path output;
  record::WatchOptions watch;
  browser::Options browser{.needsWebGpu = false};
  bool noOverlay = false;
  bool noGpuTiming = false;
};

/// Prints a line twice a second, for the frames since the last one.
class FrameStream {
 public:
  explicit FrameStream(const Reply& reply) : reply_(reply) {}

  void add(measure::WatchedFrames frames) {
    unprinted_.insert(unprinted_.end(), frames.begin(), frames.end());
    if (std::chrono::steady_clock::now() >= due_) flush();
  }

  void flush() {
    if (unprinted_.empty()) return;
    reply_.write((std::exchange(headed_, true) ? "" : report::watchHeading()) + report::watchLine(unprinted_));
    unprinted_.clear();
    due_ = std::chrono::steady_clock::now() + std::chrono::milliseconds(500);
  }

 private:
  const Reply& reply_;
  std::vector<results::Raw> unprinted_;
  std::chrono::steady_clock::time_point due_;
  bool headed_ = false;
};

ExitStatus watchLive(WatchSettings settings, const Reply& reply) {
  settings.watch.overlay = !settings.noOverlay;
  settings.watch.gpuTiming = !settings.noGpuTiming;
  const browser::PageSource page(settings.page);
  const auto file = openOutput(pathFromText(settings.page), settings.output);
  browser::Browser browser(optionsForPage(settings.browser, page));
  if (!settings.watch.frames) note("watching; press Ctrl-C to stop");
  FrameStream stream(reply);
  record::WatchedRun watched = record::watchPage(browser, page.url(), settings.watch, [&](const auto& frames) {
    if (!reply.json) stream.add(frames);
    // Once a reader such as `head` has had enough, only a file with a set number of frames is worth finishing.
    return std::ferror(stdout) == 0 || (file && settings.watch.frames);
  });
  results::WatchRun& run = watched.run;
  if (watched.recording) run.page = report::pageResult(timeline::Page(*watched.recording));
  run.conditions = frame::conditionsResult(browser.options().page.conditions);
  stream.flush();
  run.summary = measure::summaryOf(run.frames);
  if (file) {
    file->write(jsonText(run) + "\n");
    file->commit();
  }
  reply.give(run, [&] { return report::watchSummaryText(run); });
  return ExitStatus::Done;
}

}  // namespace

void watchCommand(Command& command) {
  auto& settings = command.settings<WatchSettings>();
  command.summary("Show live statistics of a WebGPU or WebGL page")
      .details("Puts the live probe and its overlay into the page, unedited. `compare` takes two saved runs.")
      .example("watch http://localhost:5173 --headed", "use the app, with the overlay on it")
      .example("watch index.html --frames 200 -o webgl.json", "save a run");
  command.positional("PAGE", settings.page, "A URL, or a local .html file or folder");
  addWatchOptions(command, settings.watch, "until Ctrl-C");
  command.option("-o,--output", "FILE", settings.output, "Also save the run, as --json prints it");
  command.flag("--no-overlay", settings.noOverlay, "Leave the overlay and its keys out");
  command.flag("--no-gpu-timing", settings.noGpuTiming, "Add no timer queries");
  addPageOptions(command, settings.browser);
  addBrowserOptions(command, settings.browser);
  command.run([&](const Reply& reply) { return watchLive(settings, reply); });
}

}  // namespace framescope::query
