#include "base/program.hpp"
#include "query/file_arguments.hpp"
#include "query/options.hpp"
#include "query/page_options.hpp"
#include "query/page_run.hpp"
#include "query/replaying.hpp"
#include "query/study.hpp"
#include "report/analysis.hpp"
#include "report/answers.hpp"
#include "report/figures.hpp"
#include "report/findings.hpp"
#include "report/html.hpp"
#include "report/object_costs.hpp"
#include "report/page.hpp"
#include "report/timing.hpp"
#include "report/trace.hpp"

namespace framescope::query {
namespace {

constexpr size_t kFindingsPrinted = 6;

/// With no --budget, a slow frame gets the time for the experiments that decide what limits each draw.
constexpr double kQuickSeconds = 15, kSlowestSeconds = 60, kReplaysForBounds = 170;

struct ProfileSettings {
  std::string input;
  std::filesystem::path output = "framescope-report.html";
  std::filesystem::path keep;
  std::filesystem::path trace;
  double watchSeconds = 4;
  std::optional<double> seconds;
  record::Trigger trigger;
  measure::TimingOptions timing;
  uint32_t shaders = 3;
  bool isa = false;
  std::string arch;
  browser::Options browser;

  bool wantsMachineCode() const { return isa || !arch.empty(); }
};

bool choosesFrame(const record::Trigger& trigger) {
  return trigger.frame || trigger.afterSeconds || trigger.manual || trigger.hitchMs || trigger.frames != 1;
}

/// What is being profiled: a capture, or a running page, or both. Bad input fails before a browser starts.
class Subject {
  std::optional<TemporaryFolder> folder_;

 public:
  Subject(const ProfileSettings& settings, const std::filesystem::path& scratch, Progress& progress) {
    const std::filesystem::path file = pathFromText(settings.input);
    const record::Trigger& trigger = settings.trigger;
    if (namesCapture(file)) {
      if (!settings.keep.empty() || choosesFrame(trigger) || trigger.stacks)
        warn("this is a capture already, so --save and the options that say what to capture have no effect");
      warnOfPageOptions(settings.browser);
      capture = openCapture(kept = file);
      return;
    }
    PageRun page(settings.input, settings.browser, trigger);
    std::filesystem::path saved = settings.keep;
    if (saved.empty()) saved = (scratch.empty() ? folder_.emplace().path() : scratch) / "capture.fscope";
    capture::Writer writer(saved);
    // Watching takes a load of its own, through which a person would have to lead the page again. It cannot be kept to
    // one canvas.
    if (settings.watchSeconds > 0 && !trigger.manual && trigger.canvas.empty())
      watch(page, settings.watchSeconds, progress);
    if (watched && watched->recording.rows.empty()) {
      if (!settings.keep.empty()) warn("the page drew no frame, so --save writes nothing");
      return;
    }
    try {
      page.capture(writer, watched.get(), progress);
    } catch (const Error& error) {
      if (!settings.keep.empty() || choosesFrame(trigger) || !canDoWithoutFrame(error)) throw;
      return;
    }
    kept = settings.keep;
    capture = openCapture(saved);
  }

  /// Whether there is still something to report after this, which it then warns of.
  bool canDoWithoutFrame(const Error& error) const {
    if (!watched || error.status() == ExitStatus::Interrupted) return false;
    warn(fmt::format("the report has only what was seen of the running page, since no frame could be measured: {}",
                     error.what()));
    return true;
  }

  /// The capture's file, if it outlasts the command.
  std::filesystem::path kept;
  /// Either may be null.
  std::unique_ptr<const frame::OpenCapture> capture;
  std::unique_ptr<const PageStudy> watched;

 private:
  void watch(PageRun& page, double seconds, Progress& progress) {
    watched = page.watch(seconds, progress);
    // Measuring the frame takes far longer, and this need not wait for it.
    if (!watched->recording.rows.empty()) note(report::pageResult(watched->page).text);
  }
};

/// The report and the trace, which are opened before the work so that a bad path fails at once.
struct Outputs {
  AtomicFile report;
  std::unique_ptr<AtomicFile> trace;

  void write(const std::string& html, const std::function<std::string()>& traceText) {
    report.write(html);
    report.commit();
    if (!trace) return;
    trace->write(traceText());
    trace->commit();
  }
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

ExitStatus reportPage(const ProfileSettings& settings, const PageStudy& watched, Outputs& outputs, const Reply& reply) {
  results::PageReport result = watched.report();
  outputs.write(report::renderHtml(jsonText(result), "[]", "null"),
                [&] { return report::renderTrace(result.timeline.value_or(results::PageTimeline{})); });
  result.timeline.reset();
  result.report = pathText(settings.output);
  reply.give(result, [&] {
    return fmt::format("{}{}{}{}\nReport: {}\n", report::pageText(result.page),
                       report::softwareNote(watched.recording.softwareAdapter),
                       report::findingsText(result.findings, kFindingsPrinted, false),
                       report::subjectsText(result.objects, result.materials), printable(result.report));
  });
  return ExitStatus::Done;
}

ExitStatus reportFrame(const ProfileSettings& settings, const Subject& subject, Outputs& outputs, const Reply& reply,
                       Progress& progress) {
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
  if (settings.wantsMachineCode() && !study.analysis().stopped) addMachineCode(study, settings, progress);

  results::Report result = study.report();
  result.picture = picture;
  outputs.write(report::renderHtml(jsonText(result), report::spanRows(result.timing.events),
                                   report::embeddedAnswers(*subject.capture, timing)),
                [&] { return report::renderTrace(result.timing, result.timeline); });
  result.picture.clear();
  result.timeline.reset();
  result.report = pathText(settings.output);
  reply.give(result, [&] {
    const std::string headline = report::timingHeadline(model, timing);
    // Whoever names a frame wants to hear of it, whether or not it limits the page.
    const std::string findings =
        report::findingsText(result.findings, kFindingsPrinted, choosesFrame(settings.trigger));
    const std::string opening = result.page ? report::pageText(*result.page) +
                                                  report::softwareNote(result.info.adapter.software) + findings + "\n" +
                                                  headline
                                            : headline + findings;
    const std::string next =
        fmt::format("To step through the frame: framescope view {}\n", printable(pathText(subject.kept)));
    const std::string faster =
        !result.page || result.page->limit == "gpu"
            ? fmt::format("To search for a faster frame that looks the same: framescope optimize {}\n",
                          printable(commandLineText({settings.input})))
            : "";
    return fmt::format("{}{}{}{}\nReport: {}\n{}{}", report::partialHeading(study.analysis()), opening,
                       result.objects.empty() ? report::pipelinesText(result.pipelines)
                                              : report::subjectsText(result.objects, result.materials),
                       report::timingRanking(model, timing), printable(result.report), subject.kept.empty() ? "" : next,
                       faster);
  });
  return endReporting(study.analysis());
}

ExitStatus profile(const ProfileSettings& settings, const Reply& reply) {
  checkTrigger(settings.trigger);
  for (const auto& output : {settings.output, settings.keep}) refuseToOverwrite(pathFromText(settings.input), output);
  refuseSameOutput(settings.keep, settings.output);
  for (const auto& other : {settings.output, settings.keep}) refuseSameOutput(settings.trace, other);
  Outputs outputs{AtomicFile(settings.output), openOutput(pathFromText(settings.input), settings.trace)};
  // A missing driver or a mistyped chip fails before the work.
  if (settings.wantsMachineCode()) const native::Driver trial(settings.arch);
  Progress progress;
  const Subject subject(settings, reply.scratch, progress);
  try {
    if (subject.capture) return reportFrame(settings, subject, outputs, reply, progress);
  } catch (const frame::ReplayError& error) {
    if (!subject.canDoWithoutFrame(error)) throw;
  }
  return reportPage(settings, *subject.watched, outputs, reply);
}

}  // namespace

void profileCommand(Command& command) {
  auto& settings = command.settings<ProfileSettings>();
  command.summary("Say why a WebGPU or WebGL page is slow and what would help, and write a report")
      .example("profile http://localhost:5173", "watch the page, measure a frame, and write a report")
      .example("profile dist/ --frame 300 --save app.fscope",
               "profile a later frame of a local build, and keep the capture")
      .example("profile app.fscope -o app.html", "profile a capture");
  command.positional("PAGE|FILE", settings.input, "A URL, a local .html file or folder, or a capture");
  command.option("-o,--output", "OUT", settings.output, "The report to write").writes("report.html");
  command.option("--save", "FILE", settings.keep, "Keep the page's capture");
  command.option("--trace", "FILE", settings.trace, "Also write the timeline as a trace, which Perfetto opens");
  command
      .option("--watch", "SECONDS", settings.watchSeconds,
              "How long to watch the running page first; 0 goes straight to its frame")
      .range(0, 120);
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
  addPageOptions(command, settings.browser);
  addBrowserOptions(command, settings.browser);
  command.run([&](const Reply& reply) { return profile(settings, reply); });
}

}  // namespace framescope::query
