#include "query/options.hpp"
#include "query/replaying.hpp"
#include "report/analysis.hpp"
#include "report/findings.hpp"
#include "report/timing.hpp"

namespace framescope::query {
namespace {

/// With no --budget, a slow frame gets the time to try every experiment.
constexpr double kUsualSeconds = 45, kLongestSeconds = 240, kReplaysForAllExperiments = 400;

struct AnalyzeSettings {
  std::filesystem::path file;
  std::filesystem::path pictures;
  std::optional<double> seconds;
  uint32_t top = 20;
  measure::AnalysisOptions analysis;
  measure::TimingOptions timing;
  browser::Options browser;
};

std::filesystem::path picturePath(const std::filesystem::path& folder, std::string_view name) {
  return folder / fmt::format("{}.png", name);
}

void savePictures(const std::filesystem::path& folder, const measure::Analysis& analysis) {
  if (!analysis.picture) return warn("no picture is saved, since the frame draws no colour");
  writeFile(picturePath(folder, "baseline"), encodePng(*analysis.picture));
  for (const measure::ExperimentResult& result : analysis.results) {
    if (result.picture) writeFile(picturePath(folder, result.experiment->name), encodePng(*result.picture));
  }
}

ExitStatus analyzeCapture(AnalyzeSettings settings, const Reply& reply) {
  const auto capture = openCapture(settings.file);
  settings.analysis.keepPictures = !settings.pictures.empty();
  if (settings.analysis.keepPictures) {
    std::error_code ignored;
    std::filesystem::create_directories(settings.pictures, ignored);
    // A folder that cannot be written fails here, before the work.
    const AtomicFile trial(picturePath(settings.pictures, "baseline"));
  }
  Replayer replayer(settings.browser, *capture);
  Progress progress;
  const frame::Model& model = capture->model();
  Deadline deadline(settings.seconds.value_or(kUsualSeconds));
  const auto plain = replayer.backend.hold(model);
  settings.analysis.pairs = settings.timing.repeats;
  settings.timing.mostSeconds = deadline.left() / 6;
  const measure::Timing timing = measure::timeEvents(replayer.backend, model, settings.timing, progress);
  if (!settings.seconds)
    deadline.moveTo(secondsForReplays(timing, kReplaysForAllExperiments, kUsualSeconds, kLongestSeconds));
  const measure::Analysis analysis =
      measure::analyse(replayer.backend, model, timing, settings.analysis, deadline, progress);
  beginReporting(analysis);
  const auto findings = report::wordedFindings({model, capture->habits(), timing, analysis});
  if (settings.analysis.keepPictures && (analysis.picture || !analysis.stopped))
    savePictures(settings.pictures, analysis);
  const results::Replays replays = report::replaysResult(replayer.backend.totals());
  reply.give(results::Analysed{report::analysisResult(model, timing, analysis), findings, replays}, [&] {
    return report::partialHeading(analysis) + report::timingHeadline(model, timing) + report::findingsText(findings) +
           report::analysisTables(model, timing, analysis, settings.top);
  });
  return endReporting(analysis);
}

}  // namespace

void analyzeCommand(Command& command) {
  auto& settings = command.settings<AnalyzeSettings>();
  command.summary("Say why each draw is slow, and what a fix would save")
      .details(
          "Replays the frame with one thing changed at a time, in turns with the unchanged frame, until the answers "
          "are settled or the budget is spent.")
      .example("analyze app.fscope", "run every experiment")
      .example("analyze app.fscope --only mipmaps --pictures out", "run one, and save the picture that it gives");
  command.positional("FILE", settings.file, "A capture");
  command
      .option("--budget", "SECONDS", settings.seconds,
              "Stop measuring after this long (default: 45, and up to 240 for a slow frame)")
      .range(0.1, kSecondsInDay);
  command.option("--only", "NAME", settings.analysis.only, "Run only this experiment; may be given again").choices =
      experimentNames();
  command.option("--pictures", "FOLDER", settings.pictures, "Save each experiment's final picture there");
  command.flag("--no-timing", settings.analysis.untimed, "Run each experiment once, only to see its picture");
  command.option("--top", "N", settings.top, "How many draws to list").atLeast(1);
  addTimingOptions(command, settings.timing);
  addBrowserOptions(command, settings.browser);
  command.run([&](const Reply& reply) { return analyzeCapture(settings, reply); });
}

}  // namespace framescope::query
