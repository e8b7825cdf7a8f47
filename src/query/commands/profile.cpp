#include "browser/launch.hpp"
#include "browser/page_source.hpp"
#include "query/file_arguments.hpp"
#include "query/options.hpp"
#include "query/replaying.hpp"
#include "query/study.hpp"
#include "report/analysis.hpp"
#include "report/answers.hpp"
#include "report/figures.hpp"
#include "report/findings.hpp"
#include "report/html.hpp"
#include "report/timing.hpp"

namespace framescope::query {
namespace {

constexpr size_t kFindingsPrinted = 6;

/// With no --budget, a slow frame gets the time for the experiments that decide what limits each draw.
constexpr double kQuickSeconds = 15, kSlowestSeconds = 60, kReplaysForBounds = 170;

struct ProfileSettings {
  std::string input;
  std::filesystem::path output = "framescope-report.html";
  std::filesystem::path keep;
  std::optional<double> seconds;
  record::Trigger trigger;
  measure::TimingOptions timing;
  uint32_t shaders = 3;
  bool isa = false;
  std::string arch;
  browser::Options browser;
};

/// What is being profiled, as a capture. Bad input fails before a browser starts.
class Subject {
  std::optional<TemporaryFolder> folder_;

 public:
  Subject(const ProfileSettings& settings, Progress& progress) {
    const std::filesystem::path file = pathFromText(settings.input);
    if (namesCapture(file)) {
      const record::Trigger& trigger = settings.trigger;
      if (!settings.keep.empty() || trigger.frame || trigger.afterSeconds || trigger.manual || trigger.stacks ||
          trigger.frames != 1)
        warn("this is a capture already, so --save and the options that say what to capture have no effect");
      capture = openCapture(kept = file);
      return;
    }
    const browser::PageSource page(settings.input);
    kept = settings.keep;
    const std::filesystem::path saved = kept.empty() ? folder_.emplace().path() / "capture.fscope" : kept;
    capture::Writer writer(saved);
    // The replay has a browser of its own: the page must neither share its GPU nor be offered its timestamps.
    browser::Browser browser(browser::forPages(settings.browser));
    record::capturePage(browser, page.url(), settings.trigger, writer, progress);
    capture = openCapture(saved);
  }

  /// The capture's file, if it outlasts the command.
  std::filesystem::path kept;
  std::unique_ptr<const frame::OpenCapture> capture;
};

void addMachineCode(Study& study, const ProfileSettings& settings, Progress& progress) {
  progress.stage("Compiling to machine code");
  try {
    native::MachineCodeSession compiler(settings.browser, settings.arch);
    study.compile(compiler);
  } catch (const Error& error) {
    if (error.status() == ExitStatus::Interrupted) throw;
    warn(fmt::format("the report has no machine code: {}", error.what()));
  }
}

ExitStatus profile(const ProfileSettings& settings, const Reply& reply) {
  checkTrigger(settings.trigger);
  for (const auto& output : {settings.output, settings.keep}) refuseToOverwrite(pathFromText(settings.input), output);
  refuseSameOutput(settings.keep, settings.output);
  AtomicFile output(settings.output);
  const bool withMachineCode = settings.isa || !settings.arch.empty();
  // A missing driver or a mistyped chip fails before the work.
  if (withMachineCode) const native::Driver trial(settings.arch);
  Progress progress;
  const Subject subject(settings, progress);
  const frame::Model& model = subject.capture->model();
  Replayer replayer(settings.browser, *subject.capture);

  progress.stage("Replaying");
  const auto plain = replayer.backend.hold(model);
  const std::string picture =
      model.presented().empty() ? "" : report::pictureUrl(replayer.backend.readImage(model, model.presented()[0]));
  Study study(*subject.capture);
  measure::TimingOptions timingOptions = settings.timing;
  if (settings.seconds && *settings.seconds > 0) timingOptions.mostSeconds = *settings.seconds / 3;
  study.time(replayer.backend, timingOptions, progress);
  const measure::Timing& timing = study.timing();
  const double seconds =
      settings.seconds.value_or(secondsForReplays(timing, kReplaysForBounds, kQuickSeconds, kSlowestSeconds));
  study.diagnose(replayer.backend, settings.shaders, seconds, progress);
  beginReporting(study.analysis());
  if (withMachineCode && !study.analysis().stopped) addMachineCode(study, settings, progress);

  results::Report result = study.report();
  result.picture = picture;
  output.write(report::renderHtml(jsonText(result), report::spanRows(result.timing.events),
                                  report::embeddedAnswers(*subject.capture, timing)));
  output.commit();
  result.picture.clear();
  result.report = pathText(settings.output);
  reply.give(result, [&] {
    const std::string next =
        fmt::format("To step through the frame: framescope view {}\n", printable(pathText(subject.kept)));
    return fmt::format("{}{}{}{}\nReport: {}\n{}", report::partialHeading(study.analysis()),
                       report::timingHeadline(model, timing), report::findingsText(result.findings, kFindingsPrinted),
                       report::timingRanking(model, timing), printable(result.report),
                       subject.kept.empty() ? "" : next);
  });
  return endReporting(study.analysis());
}

}  // namespace

void profileCommand(Command& command) {
  auto& settings = command.settings<ProfileSettings>();
  command.summary("Say what costs a page's frame its GPU time and what would help, and write a report")
      .example("profile http://localhost:5173", "capture a frame, time it, and write a report")
      .example("profile dist/ --frame 300 --save app.fscope",
               "profile a later frame of a local build, and keep the capture")
      .example("profile app.fscope -o app.html", "profile a capture");
  command.positional("PAGE|FILE", settings.input, "A URL, a local .html file or folder, or a capture");
  command.option("-o,--output", "OUT", settings.output, "The report to write");
  command.option("--save", "FILE", settings.keep, "Keep the page's capture");
  command.option("--shaders", "N", settings.shaders, "How many of the costliest shaders to profile by line")
      .range(0, 100);
  command.flag("--isa", settings.isa, "Also look at their machine code, for spills and low occupancy");
  command.option("--arch", "NAME", settings.arch, "The same, as an estimate for a chip such as navi21");
  command
      .option("--budget", "SECONDS", settings.seconds,
              "Time for the experiments; 0 runs none (default: 15, and up to 60 for a slow frame)")
      .range(0, kSecondsInDay);
  addTriggerOptions(command, settings.trigger);
  addTimingOptions(command, settings.timing);
  addBrowserOptions(command, settings.browser);
  command.run([&](const Reply& reply) { return profile(settings, reply); });
}

}  // namespace framescope::query
