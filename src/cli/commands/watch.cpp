#include "report/watch.hpp"

#include <cstdio>

#include "base/json.hpp"
#include "base/terminal.hpp"
#include "browser/launch.hpp"
#include "browser/page_source.hpp"
#include "cli/file_arguments.hpp"
#include "cli/shared_options.hpp"
#include "cli/watch_options.hpp"

namespace framescope::cli {
namespace {

struct WatchSettings {
  std::string page;
  std::filesystem::path output;
  record::WatchOptions watch;
  browser::Options browser{.needsWebGpu = false};
  bool noOverlay = false;
  bool noGpuTiming = false;
  bool json = false;
};

/// Prints a line twice a second, for the frames since the last one.
class FrameStream {
 public:
  void add(const Json& frames) {
    unprinted_.insert(unprinted_.end(), frames.begin(), frames.end());
    if (std::chrono::steady_clock::now() >= due_) flush();
  }

  void flush() {
    if (unprinted_.empty()) return;
    printOut((std::exchange(headed_, true) ? "" : report::watchHeading()) + report::watchLine(unprinted_));
    unprinted_.clear();
    due_ = std::chrono::steady_clock::now() + std::chrono::milliseconds(500);
  }

 private:
  Json unprinted_ = Json::array();
  std::chrono::steady_clock::time_point due_;
  bool headed_ = false;
};

ExitStatus watchLive(WatchSettings settings) {
  settings.watch.overlay = !settings.noOverlay;
  settings.watch.gpuTiming = !settings.noGpuTiming;
  const browser::PageSource page(settings.page);
  const auto file = openOutput(pathFromText(settings.page), settings.output);
  browser::Browser browser(browser::forPages(settings.browser));
  if (!settings.watch.frames) note("watching; press Ctrl-C to stop");
  FrameStream stream;
  Json run = record::watchPage(browser, page.url(), settings.watch, [&](const Json& frames) {
    if (!settings.json) stream.add(frames);
    // Once a reader such as `head` has had enough, only a file with a set number of frames is worth finishing.
    return std::ferror(stdout) == 0 || (file && settings.watch.frames);
  });
  stream.flush();
  const Json summary = report::watchSummaryJson(run["frames"]);
  run["summary"] = summary;
  if (file) {
    file->write(toText(run) + "\n");
    file->commit();
  }
  if (settings.json) {
    printJson(run);
  } else {
    printOut(report::watchSummaryText(run));
  }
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
  addJsonFlag(command, settings.json);
  addBrowserOptions(command, settings.browser);
  command.run([&] { return watchLive(settings); });
}

}  // namespace framescope::cli
