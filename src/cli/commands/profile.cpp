#include "base/assets.hpp"
#include "base/json.hpp"
#include "browser/launch.hpp"
#include "browser/page_source.hpp"
#include "cli/capture_options.hpp"
#include "cli/file_arguments.hpp"
#include "cli/replaying.hpp"
#include "cli/shared_options.hpp"
#include "measure/diagnosis.hpp"
#include "report/analysis.hpp"
#include "report/answers.hpp"
#include "report/capture_info.hpp"
#include "report/conclusions.hpp"
#include "report/figures.hpp"
#include "report/html.hpp"
#include "report/isa/machine_code.hpp"
#include "report/timing.hpp"
#include "report/verification.hpp"
#include "webgpu/replay/backend.hpp"

namespace framescope::cli {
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
  bool json = false;
};

/// What is being profiled, as a capture, and the browser to do it in. Bad input fails before the browser starts.
class Subject {
 public:
  Subject(const ProfileSettings& settings, Progress& progress) {
    const std::filesystem::path file = pathFromText(settings.input);
    if (namesCapture(file)) {
      const record::Trigger& trigger = settings.trigger;
      if (!settings.keep.empty() || trigger.frame || trigger.afterSeconds || trigger.manual || trigger.stacks ||
          trigger.frames != 1)
        warn("this is a capture already, so --save and the options that say what to capture have no effect");
      capture.emplace(kept = file);
      browser.emplace(webgpu::optionsFor(capture->model(), settings.browser));
      return;
    }
    const browser::PageSource page(settings.input);
    const std::filesystem::path saved =
        settings.keep.empty() ? folder_.emplace().path() / "capture.fscope" : settings.keep;
    capture::Writer writer(saved);
    // The page is closed before anything is timed, so it does not share the GPU with the replay.
    record::capturePage(browser.emplace(browser::forPages(settings.browser)), page.url(), settings.trigger, writer,
                        progress);
    capture.emplace(saved);
    // The replay has timestamps inside passes, which the page must not be offered.
    browser.emplace(webgpu::optionsFor(capture->model(), settings.browser));
    kept = settings.keep;
  }

 private:
  std::optional<TemporaryFolder> folder_;

 public:
  /// The capture's file, if it outlasts the command.
  std::filesystem::path kept;
  std::optional<webgpu::OpenCapture> capture;
  std::optional<browser::Browser> browser;
};

/// Adds the frame's picture, and whether the replay gives what the page did.
void checkReplay(frame::Backend& backend, const webgpu::OpenCapture& capture, Json& data) {
  if (const auto& canvases = capture.model().presented(); !canvases.empty()) {
    data["picture"] = report::pictureUrl(backend.readImage(capture.model(), canvases[0]));
  }
  if (capture.cutOff()) return;
  const frame::Verification verification = backend.verify(capture.model(), capture.results());
  data["verified"] = report::verificationJson(capture.model(), verification);
  if (verification.identical()) return;
  warn(
      fmt::format("the replay differs from what the page produced, first in {}. `framescope replay --verify` shows how",
                  capture.model().nameOfResource(verification.differences[0].resource)));
}

ExitStatus profile(const ProfileSettings& settings) {
  checkTrigger(settings.trigger);
  for (const auto& output : {settings.output, settings.keep}) refuseToOverwrite(pathFromText(settings.input), output);
  refuseSameOutput(settings.keep, settings.output);
  AtomicFile output(settings.output);
  const bool withMachineCode = settings.isa || !settings.arch.empty();
  // A missing driver or a mistyped chip fails before the work.
  if (withMachineCode) const native::Driver trial(settings.arch);
  Progress progress;
  Subject subject(settings, progress);
  const webgpu::OpenCapture& capture = *subject.capture;
  const webgpu::Model& model = capture.model();
  warnOfUnlikeReplay(capture, subject.browser->adapter());

  progress.stage("Replaying");
  const auto backend = webgpu::makeBackend(*subject.browser);
  const auto plain = backend->hold(model);
  Json data{{"version", version()}, {"info", report::infoJson(capture)}};
  checkReplay(*backend, capture, data);
  measure::TimingOptions timingOptions = settings.timing;
  if (settings.seconds && *settings.seconds > 0) timingOptions.mostSeconds = *settings.seconds / 3;
  const measure::Timing timing = measure::timeEvents(*backend, model, timingOptions, progress);
  data["timing"] = report::timingJson(model, timing);
  const double seconds =
      settings.seconds.value_or(secondsForReplays(timing, kReplaysForBounds, kQuickSeconds, kSlowestSeconds));
  const measure::Diagnosis diagnosis = diagnose(*backend, model, timing, settings.shaders, seconds, progress);
  const measure::Analysis& analysis = diagnosis.analysis;
  const std::vector<frame::ShaderProfile>& shaders = diagnosis.shaders;
  beginReporting(analysis);
  std::vector<report::Finding> findings = report::addConclusions(data, capture, timing, analysis, shaders);
  if (withMachineCode && !analysis.stopped) {
    progress.stage("Compiling to machine code");
    try {
      native::MachineCodeSession compiler(settings.browser, settings.arch);
      report::addMachineCode(data, findings, compiler, model, shaders);
    } catch (const Error& error) {
      if (error.status() == ExitStatus::Interrupted) throw;
      warn(fmt::format("the report has no machine code: {}", error.what()));
    }
  }

  output.write(report::renderHtml(data, report::embeddedAnswers(capture, timing)));
  output.commit();
  if (settings.json) {
    data.erase("picture");
    data["report"] = pathText(settings.output);
    printJson(data);
  } else {
    printOut(fmt::format("{}{}{}{}\nReport: {}\n", partialHeading(analysis), report::timingHeadline(model, timing),
                         report::findingsText(findings, kFindingsPrinted), report::timingRanking(model, timing),
                         printable(pathText(settings.output))));
    if (!subject.kept.empty())
      printOut(fmt::format("To step through the frame: framescope view {}\n", printable(pathText(subject.kept))));
  }
  return endReporting(analysis);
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
  addJsonFlag(command, settings.json);
  addBrowserOptions(command, settings.browser);
  command.run([&] { return profile(settings); });
}

}  // namespace framescope::cli
