#include "measure/watch_comparison.hpp"
#include "query/options.hpp"
#include "query/replaying.hpp"
#include "report/comparison.hpp"
#include "report/watch.hpp"

namespace framescope::query {
namespace {

struct CompareSettings {
  std::filesystem::path a;
  std::filesystem::path b;
  double seconds = 30;
  std::optional<double> failOverPercent;
  browser::Options browser;
};

/// Only a significant slowdown fails, so that noise alone does not.
ExitStatus gate(const std::optional<stats::Ratio>& ratio, double percent) {
  if (!ratio) throw browserError("--fail-over cannot judge, since the frames' times could not be compared");
  const double most = 1 + percent / 100;
  if (ratio->significant && ratio->value > most) {
    note(fmt::format("B is {:.1f}% slower than A, which is over the {}% allowed", 100 * (ratio->value - 1), percent));
    return ExitStatus::CheckFailed;
  }
  if (ratio->high > most)
    warn(fmt::format("a slowdown of up to {:.1f}% is not ruled out. Measure for longer to be surer",
                     100 * (ratio->high - 1)));
  return ExitStatus::Done;
}

ExitStatus compareWatchFiles(const CompareSettings& settings, const Reply& reply) {
  const results::WatchComparison comparison = measure::compareWatchRuns(settings.a, settings.b);
  reply.give(comparison, [&] { return report::watchComparisonText(comparison); });
  const results::RunRatio& run = comparison.runRatio;
  std::optional<stats::Ratio> ratio;
  if (run.ratio && run.low && run.high)
    ratio = stats::Ratio{{*run.ratio, *run.low, *run.high}, 1, run.significant == true};
  return settings.failOverPercent ? gate(ratio, *settings.failOverPercent) : ExitStatus::Done;
}

ExitStatus compareFiles(const CompareSettings& settings, const Reply& reply) {
  if (measure::isWatchRun(settings.a) || measure::isWatchRun(settings.b)) return compareWatchFiles(settings, reply);
  const auto a = openCapture(settings.a), b = openCapture(settings.b);
  if (settings.failOverPercent && (a->cutOff() || b->cutOff())) {
    throw inputError("{} is cut off, so --fail-over cannot judge it. Capture it again",
                     pathText(a->cutOff() ? settings.a : settings.b));
  }
  if (const std::string text = differenceText(a->metadata().conditions, b->metadata().conditions); !text.empty())
    warn(text);
  const bool migrates = a->metadata().api != b->metadata().api;
  browser::Options options = b->replayOptions(a->replayOptions(settings.browser));
  options.forWebGl = options.forWebGl && !migrates;
  const browser::Lease lease(options);
  browser::Browser& browser = *lease;
  const auto backend = a->backendIn(browser), other = migrates ? b->backendIn(browser) : nullptr;
  warnOfUnlikeReplay(*a, backend->adapter());
  if (other && other->adapter().software != backend->adapter().software)
    throw browserError(
        "only one of WebGL and WebGPU runs on a real GPU here, so their times cannot be compared. Use --adapter "
        "software");
  if (!b->complete() || b->metadata().adapter != a->metadata().adapter)
    warnOfUnlikeReplay(*b, (other ? other : backend)->adapter());
  Progress progress;
  const measure::Comparison comparison =
      measure::compareCaptures(*backend, {a->model(), a->results()}, {b->model(), b->results(), other.get()},
                               Deadline(settings.seconds), progress);
  reply.give(report::comparisonResult(*a, *b, comparison), [&] { return report::comparisonText(*a, *b, comparison); });
  return settings.failOverPercent ? gate(comparison.frame.ratio, *settings.failOverPercent) : ExitStatus::Done;
}

}  // namespace

void compareCommand(Command& command) {
  auto& settings = command.settings<CompareSettings>();
  command.summary("Say whether a change helped: significant differences between two captures")
      .example("compare before.fscope after.fscope", "time, counts, memory and picture")
      .example("compare main.fscope branch.fscope --fail-over 5", "exit with 1 if the second is over 5% slower");
  command.positional("A", settings.a, "The capture, or the saved `watch --json` run, from before the change");
  command.positional("B", settings.b, "The same from after it");
  command
      .option("--fail-over", "PERCENT", settings.failOverPercent,
              "Exit with 1 if B's frame is significantly slower, and by more than this")
      .atLeast(0);
  command.option("--budget", "SECONDS", settings.seconds, "Stop measuring after this long").range(0.1, kSecondsInDay);
  addBrowserOptions(command, settings.browser);
  command.run([&](const Reply& reply) { return compareFiles(settings, reply); });
}

}  // namespace framescope::query
