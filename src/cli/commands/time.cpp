#include "base/json.hpp"
#include "cli/file_arguments.hpp"
#include "cli/replaying.hpp"
#include "cli/shared_options.hpp"
#include "report/timing.hpp"
#include "report/trace.hpp"

namespace framescope::cli {
namespace {

struct TimeSettings {
  std::filesystem::path file;
  std::filesystem::path trace;
  measure::TimingOptions timing;
  browser::Options browser;
  bool json = false;
};

ExitStatus timeCapture(const TimeSettings& settings) {
  const webgpu::OpenCapture capture(settings.file);
  const auto trace = openOutput(settings.file, settings.trace);
  Replayer replayer(settings.browser, capture);
  Progress progress;
  const webgpu::Model& model = capture.model();
  const measure::Timing timing = measure::timeEvents(replayer.backend, model, settings.timing, progress);
  Json json = report::timingJson(model, timing);
  json["replays"] = report::replaysJson(replayer.backend.totals());
  if (trace) {
    trace->write(report::renderTrace(json));
    trace->commit();
  }
  if (settings.json) {
    for (const std::string& text : timing.notes) note(text);
    printJson(json);
  } else {
    printOut(report::timingHeadline(model, timing) + report::timingTree(model, timing));
  }
  return ExitStatus::Done;
}

}  // namespace

void timeCommand(Command& command) {
  auto& settings = command.settings<TimeSettings>();
  command.summary("Measure the GPU time of each pass, debug group, draw, dispatch and copy")
      .example("time app.fscope", "time every event")
      .example("time app.fscope --trace trace.json", "also write a trace for Perfetto");
  command.positional("FILE", settings.file, "A capture");
  command.option("--trace", "OUT", settings.trace, "Write a trace that Perfetto opens");
  addTimingOptions(command, settings.timing);
  addJsonFlag(command, settings.json);
  addBrowserOptions(command, settings.browser);
  command.run([&] { return timeCapture(settings); });
}

}  // namespace framescope::cli
