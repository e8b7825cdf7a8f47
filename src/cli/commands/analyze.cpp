#include "base/json.hpp"
#include "cli/replaying.hpp"
#include "cli/shared_options.hpp"
#include "report/analysis.hpp"
#include "report/findings.hpp"
#include "report/timing.hpp"
#include "webgpu/rewrite/experiments/experiment.hpp"

namespace framescope::cli {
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
  bool json = false;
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

ExitStatus analyzeCapture(AnalyzeSettings settings) {
  const webgpu::OpenCapture capture(settings.file);
  settings.analysis.keepPictures = !settings.pictures.empty();
  if (settings.analysis.keepPictures) {
    std::error_code ignored;
    std::filesystem::create_directories(settings.pictures, ignored);
    // A folder that cannot be written fails here, before the work.
    const AtomicFile trial(picturePath(settings.pictures, "baseline"));
  }
  Replayer replayer(settings.browser, capture);
  Progress progress;
  const webgpu::Model& model = capture.model();
  measure::Deadline deadline(settings.seconds.value_or(kUsualSeconds));
  const auto plain = replayer.backend.hold(model);
  settings.analysis.pairs = settings.timing.repeats;
  settings.timing.mostSeconds = deadline.left() / 6;
  const measure::Timing timing = measure::timeEvents(replayer.backend, model, settings.timing, progress);
  if (!settings.seconds)
    deadline.moveTo(secondsForReplays(timing, kReplaysForAllExperiments, kUsualSeconds, kLongestSeconds));
  const measure::Analysis analysis =
      measure::analyse(replayer.backend, model, timing, settings.analysis, deadline, progress);
  beginReporting(analysis);
  const std::vector<report::Finding> findings = report::rankedFindings(capture, timing, analysis);
  if (settings.analysis.keepPictures && (analysis.picture || !analysis.stopped))
    savePictures(settings.pictures, analysis);
  if (settings.json) {
    Json json = report::analysisJson(model, timing, analysis);
    json["findings"] = report::findingsJson(findings);
    json["replays"] = report::replaysJson(replayer.backend.totals());
    printJson(json);
  } else {
    printOut(partialHeading(analysis) + report::timingHeadline(model, timing) +
             report::findingsText(findings, findings.size()) +
             report::analysisTables(model, timing, analysis, settings.top));
  }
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
  Argument& only =
      command.option("--only", "NAME", settings.analysis.only, "Run only this experiment; may be given again");
  for (const frame::Experiment& experiment : webgpu::experiments()) only.choices.emplace_back(experiment.name);
  command.option("--pictures", "FOLDER", settings.pictures, "Save each experiment's final picture there");
  command.flag("--no-timing", settings.analysis.untimed, "Run each experiment once, only to see its picture");
  command.option("--top", "N", settings.top, "How many draws to list").atLeast(1);
  addTimingOptions(command, settings.timing);
  addJsonFlag(command, settings.json);
  addBrowserOptions(command, settings.browser);
  command.run([&] { return analyzeCapture(settings); });
}

}  // namespace framescope::cli
