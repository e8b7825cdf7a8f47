#include <set>

#include "base/json.hpp"
#include "base/units.hpp"
#include "query/options.hpp"
#include "query/page_options.hpp"
#include "report/migration.hpp"

namespace framescope::query {
namespace {

constexpr uint32_t kMigrateFrames = 30;

struct MigrateSettings {
  std::string page;
  record::WatchOptions watch{.overlay = false, .gpuTiming = false, .migration = true};
  browser::Options browser{.needsWebGpu = false};
};

/// The reports of a page's documents and workers. The rules are the live probe's, in web/probe/live/webgl/migration.ts,
/// because it runs with no program beside it.
results::Migration joined(const std::vector<results::Raw>& reports) {
  results::Migration migration;
  std::set<std::string> features, notes;
  for (const char* severity : {"error", "warning", "info"}) {
    for (const results::Raw& report : reports) {
      for (const Json& issue : report->at("issues")) {
        if (issue.at("severity") == severity && features.insert(issue.value("feature", "")).second)
          migration.issues.push_back(
              {severity, issue.value("feature", ""), issue.value("message", ""), issue.value("suggestion", "")});
      }
      for (const Json& text : report->at("notes")) notes.insert(text.get<std::string>());
    }
  }
  migration.compatible = migration.issues.empty() || migration.issues[0].severity != "error";
  migration.notes = {notes.begin(), notes.end()};
  return migration;
}

ExitStatus migrate(MigrateSettings settings, const Reply& reply) {
  const browser::PageSource page(settings.page);
  browser::Browser browser(optionsForPage(settings.browser, page));
  if (!settings.watch.frames && !browser.visible()) settings.watch.frames = kMigrateFrames;
  Progress progress(settings.watch.frames ? "Running the page" : "Use the page, then press Ctrl-C");
  const auto [run, reports, recording] = record::watchPage(browser, page.url(), settings.watch, {});
  progress.finish();
  results::Migration migration = joined(reports);
  migration.notes.push_back(fmt::format("This covers what the page did in {}. To cover more, use it with --headed.",
                                        counted(run.frames.size(), "frame")));
  migration.api = run.api;
  reply.give(migration, [&] { return report::migrationText(migration); });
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
  addPageOptions(command, settings.browser);
  addBrowserOptions(command, settings.browser);
  command.run([&](const Reply& reply) { return migrate(settings, reply); });
}

}  // namespace framescope::query
