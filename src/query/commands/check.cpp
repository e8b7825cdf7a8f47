#include <algorithm>

#include "query/options.hpp"
#include "query/replaying.hpp"
#include "report/budget.hpp"
#include "report/figures.hpp"

namespace framescope::query {
namespace {

constexpr uint64_t kMostBudgetBytes = 1 << 20;

struct CheckSettings {
  std::filesystem::path file;
  std::filesystem::path budget;
  measure::TimingOptions timing;
  browser::Options browser;
};

ExitStatus checkCapture(const CheckSettings& settings, const Reply& reply) {
  const auto budget = advise::Budget::parse(readTextFile(settings.budget, kMostBudgetBytes), pathText(settings.budget));
  const auto capture = openCapture(settings.file);
  if (capture->cutOff())
    throw inputError("{} is cut off, and part of a frame would pass any budget. Capture it again",
                     pathText(settings.file));
  budget.checkNames(capture->model());
  std::optional<measure::Timing> timing;
  if (budget.needsTiming()) {
    Replayer replayer(settings.browser, *capture);
    Progress progress;
    timing = measure::timeEvents(replayer.backend, capture->model(), settings.timing, progress);
  }
  const std::vector<advise::Verdict> verdicts = checkBudget(budget, *capture, timing ? &*timing : nullptr);
  results::Checked checked = report::checkedResult(verdicts);
  if (timing) checked.adapter = report::resultOf(timing->adapter);
  reply.give(checked, [&] {
    return (timing ? fmt::format("Times are medians on {}.\n", printable(timing->adapter.name())) : "") +
           report::verdictsText(verdicts);
  });
  return checked.passed ? ExitStatus::Done : ExitStatus::CheckFailed;
}

}  // namespace

void checkCommand(Command& command) {
  auto& settings = command.settings<CheckSettings>();
  command.summary("Fail if a capture is over a budget of time, draws or memory")
      .details(R"(A budget is a JSON object with any of these limits for one frame: {"frameMs": 8, )"
               R"("passMs": {"shadows": 2}, "draws": 500, "dispatches": 10, "passes": 12, "memoryBytes": "256 MiB", )"
               R"("textureBytes": "200 MiB", "bufferBytes": "64 MiB", "uploadBytes": 65536}. )"
               "KB, MB and GB count in thousands, and KiB, MiB and GiB in units of 1,024. Only times need a browser.")
      .example("check app.fscope --budget budget.json", "exit with 1 if a limit is exceeded");
  command.positional("FILE", settings.file, "A capture");
  command.option("--budget", "B.json", settings.budget, "The limits").required();
  addTimingOptions(command, settings.timing);
  addBrowserOptions(command, settings.browser);
  command.run([&](const Reply& reply) { return checkCapture(settings, reply); });
}

}  // namespace framescope::query
