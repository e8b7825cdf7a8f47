#include "query/file_arguments.hpp"
#include "query/options.hpp"
#include "query/page_options.hpp"
#include "query/page_run.hpp"
#include "query/patched_page.hpp"
#include "query/replaying.hpp"
#include "report/optimized.hpp"

namespace framescope::query {
namespace {

struct OptimizeSettings {
  std::string input;
  optimize::Standard standard;
  std::filesystem::path patch;
  std::filesystem::path root;
  std::filesystem::path pictures;
  double seconds = 60;
  double spanSeconds = 8;
  record::Trigger trigger;
  browser::Options browser;
};

using Captures = std::vector<std::unique_ptr<const frame::OpenCapture>>;

/// Each has a load of its own, since a page is captured only once.
Captures captureOverTime(const OptimizeSettings& settings, const std::filesystem::path& folder, Progress& progress) {
  Captures captures;
  for (const double share : {0.0, 0.25, 0.55, 1.0}) {
    record::Trigger trigger = settings.trigger;
    browser::Options options = settings.browser;
    if (share > 0) {
      if (settings.spanSeconds == 0) break;
      options.quiet = true;
      // Both must be met, so that a slow page's later frames are later too.
      constexpr double kFramesInSecond = 60;
      const double first = static_cast<double>(captures[0]->metadata().firstFrame) / kFramesInSecond;
      trigger.afterSeconds = trigger.afterSeconds.value_or(first) + share * settings.spanSeconds;
      trigger.frame = static_cast<uint32_t>(captures.back()->metadata().firstFrame + 1);
    }
    const std::filesystem::path file = folder / fmt::format("{}.fscope", captures.size());
    try {
      capture::Writer writer(file);
      PageRun(settings.input, options, trigger).capture(writer, nullptr, progress);
    } catch (const Error& error) {
      if (captures.empty() || error.status() != ExitStatus::BadInput) throw;
      warn(fmt::format("no later frame is checked, since none could be captured: {}", error.what()));
      break;
    }
    captures.push_back(openCapture(file));
  }
  return captures;
}

std::filesystem::path rootOf(const OptimizeSettings& settings, bool isCapture) {
  std::error_code missing;
  if (!settings.root.empty() && !std::filesystem::is_directory(settings.root, missing))
    throw inputError("--root {} is no folder. Give the one in which the patch is to apply", pathText(settings.root));
  if (!settings.root.empty()) return settings.root;
  const std::filesystem::path folder = isCapture ? "" : browser::PageSource(settings.input).folder();
  return folder.empty() ? std::filesystem::current_path() : folder;
}

ExitStatus optimizeInput(const OptimizeSettings& settings, const Reply& reply) {
  const std::filesystem::path input = pathFromText(settings.input);
  const bool isCapture = namesCapture(input);
  const std::filesystem::path root = rootOf(settings, isCapture);
  const auto patch = openOutput(input, settings.patch);
  std::error_code shownLater;
  if (!settings.pictures.empty()) std::filesystem::create_directories(settings.pictures, shownLater);
  const auto firstPicture = openOutput(input, settings.pictures.empty() ? "" : settings.pictures / "original.png");
  checkTrigger(settings.trigger);
  if (isCapture) warnOfPageOptions(settings.browser);

  Progress progress;
  const TemporaryFolder folder;
  Captures captures;
  if (isCapture) captures.push_back(openCapture(input));
  if (!isCapture) captures = captureOverTime(settings, folder.path(), progress);
  std::vector<const frame::OpenCapture*> frames;
  for (const auto& each : captures) {
    if (each->metadata().api == captures[0]->metadata().api) frames.push_back(each.get());
  }
  Replayer replayer(settings.browser, *frames[0]);
  Optimization found(replayer.backend, frames, settings.standard, root, settings.seconds, progress);
  results::Optimized& result = found.result;
  if (patch && result.patch) {
    patch->write(result.patch->diff);
    patch->commit();
    result.patch->file = pathText(settings.patch);
  }
  if (firstPicture && found.original && found.optimized) {
    firstPicture->write(encodePng(*found.original));
    firstPicture->commit();
    writeFile(settings.pictures / "optimized.png", encodePng(*found.optimized));
  }
  if (!isCapture && !found.stopped)
    measurePatchedPage(found, settings.input, *frames[0], replayer.backend, settings.browser, settings.trigger,
                       progress);
  progress.finish();
  reply.give(result, [&] { return report::optimizedText(result); });
  if (found.stopped) throw Error(*found.stopped);
  return ExitStatus::Done;
}

}  // namespace

void optimizeCommand(Command& command) {
  using enum optimize::Quality;
  auto& settings = command.settings<OptimizeSettings>();
  command.summary("Find the fastest frame that looks the same, and give it as a patch")
      .details(
          "Tries changes to the shaders and the frame, alone and together, and keeps those that save time and do not "
          "show. It never changes your files. Ctrl-C gives the best so far.")
      .example("optimize dist/ --patch faster.patch", "search, and write the changes as a patch")
      .example("optimize http://localhost:5173 --quality close --root . --patch faster.patch",
               "allow small differences");
  command.positional("PAGE|FILE", settings.input, "A URL, a local .html file or folder, or a capture");
  command.choice("--quality", settings.standard.quality, {{"exact", Exact}, {"invisible", Invisible}, {"close", Close}},
                 "How near the picture must stay");
  command.option("--patch", "OUT", settings.patch, "Write a unified diff, for `patch -p1` in the root");
  command.option("--root", "DIR", settings.root,
                 "The folder whose files the patch may change (default: a local page's, or else the current one)");
  command.option("--budget", "SECONDS", settings.seconds, "Time for the search").range(1, kSecondsInDay);
  command
      .option("--span", "SECONDS", settings.spanSeconds,
              "Check three later frames of a page, over this long; 0 checks none")
      .range(0, 3600);
  command
      .option("--tolerance", "SHARE", settings.standard.tolerance,
              "Let the floats that the page reads back or carries over differ by this share, such as 0.001")
      .range(0, 1);
  command.option("--pictures", "FOLDER", settings.pictures, "Save the original and the optimised picture there");
  addMomentOptions(command, settings.trigger);
  addPageOptions(command, settings.browser);
  addBrowserOptions(command, settings.browser);
  command.run([&](const Reply& reply) { return optimizeInput(settings, reply); });
}

}  // namespace framescope::query
