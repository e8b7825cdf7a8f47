#include "query/file_arguments.hpp"
#include "query/options.hpp"
#include "query/replaying.hpp"
#include "report/timing.hpp"
#include "report/trace.hpp"

namespace framescope::query {
namespace {

struct TimeSettings {
  std::filesystem::path file;
  std::filesystem::path trace;
  measure::TimingOptions timing;
  browser::Options browser;
};

ExitStatus timeCapture(const TimeSettings& settings, const Reply& reply) {
  const auto capture = openCapture(settings.file);
  const auto trace = openOutput(settings.file, settings.trace);
  Replayer replayer(settings.browser, *capture);
  Progress progress;
  const frame::Model& model = capture->model();
  const measure::Timing timing = measure::timeEvents(replayer.backend, model, settings.timing, progress);
  const results::Timed timed{report::timingResult(model, timing), report::replaysResult(replayer.backend.totals())};
  if (trace) {
    trace->write(report::renderTrace(timed.timing));
    trace->commit();
  }
  if (reply.json) std::ranges::for_each(timing.notes, note);
  reply.give(timed, [&] { return report::timingHeadline(model, timing) + report::timingTree(model, timing); });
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
  addBrowserOptions(command, settings.browser);
  command.run([&](const Reply& reply) { return timeCapture(settings, reply); });
}

}  // namespace framescope::query
