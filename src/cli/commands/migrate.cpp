#include "base/json.hpp"
#include "base/terminal.hpp"
#include "base/units.hpp"
#include "browser/launch.hpp"
#include "browser/page_source.hpp"
#include "cli/shared_options.hpp"
#include "cli/watch_options.hpp"
#include "report/migration.hpp"

namespace framescope::cli {
namespace {

constexpr uint32_t kMigrateFrames = 30;

struct MigrateSettings {
  std::string page;
  record::WatchOptions watch{.overlay = false, .gpuTiming = false, .migration = true};
  browser::Options browser{.needsWebGpu = false};
  bool json = false;
};

ExitStatus migrate(MigrateSettings settings) {
  const browser::PageSource page(settings.page);
  browser::Browser browser(browser::forPages(settings.browser));
  if (!settings.watch.frames && !browser.visible()) settings.watch.frames = kMigrateFrames;
  Progress progress(settings.watch.frames ? "Running the page" : "Use the page, then press Ctrl-C");
  const Json run = record::watchPage(browser, page.url(), settings.watch, {});
  progress.finish();
  Json report = report::joinMigrationReports(run.at("migrations"));
  report["notes"].push_back(fmt::format("This covers what the page did in {}. To cover more, use it with --headed.",
                                        counted(run["frames"].size(), "frame")));
  report["api"] = run["api"];
  if (settings.json) {
    printJson(report);
  } else {
    printOut(report::migrationText(report));
  }
  return ExitStatus::Done;
}

}  // namespace

void migrateCommand(Command& command) {
  auto& settings = command.settings<MigrateSettings>();
  command.summary("Say what a WebGL page must change to run on WebGPU")
      .details("The report comes from what the page really does while it runs.")
      .example("migrate index.html", "check the first frames")
      .example("migrate http://localhost:5173 --headed", "go through the app by hand, then press Ctrl-C");
  command.positional("PAGE", settings.page, "A URL, or a local .html file or folder");
  addWatchOptions(command, settings.watch, fmt::format("{}, or until Ctrl-C with --headed", kMigrateFrames));
  addJsonFlag(command, settings.json);
  addBrowserOptions(command, settings.browser);
  command.run([&] { return migrate(settings); });
}

}  // namespace framescope::cli
