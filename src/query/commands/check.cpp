#include <algorithm>

#include "query/file_arguments.hpp"
#include "query/options.hpp"
#include "query/page_options.hpp"
#include "query/page_run.hpp"
#include "query/replaying.hpp"
#include "report/budget.hpp"
#include "report/figures.hpp"
#include "report/findings.hpp"

namespace framescope::query {
namespace {

using advise::Budget;
using Needs = advise::Limit::Needs;

constexpr uint64_t kMostBudgetBytes = 1 << 20;
/// A busy machine only adds time, so the best of these watches is the truest.
constexpr int kMostWatches = 3;

struct CheckSettings {
  std::string input;
  std::filesystem::path budget;
  std::filesystem::path firstBudget;
  bool markdown = false;
  double watchSeconds = 4;
  record::Trigger trigger;
  measure::TimingOptions timing;
  browser::Options browser;
};

/// Gathers only what the budget needs or, with none, all that a first one has.
class Checking {
 public:
  Checking(const CheckSettings& settings, const std::optional<Budget>& budget) : settings_(settings), budget_(budget) {
    const std::filesystem::path file = pathFromText(settings.input);
    if (namesCapture(file)) {
      open(file);
    } else {
      run();
    }
    if (capture_ && budget_) budget_->checkNames(capture_->model());
    if (capture_) replay();
  }

  advise::Gathered gathered() const {
    return {capture_.get(), timing_ ? &*timing_ : nullptr, workload_ ? &*workload_ : nullptr,
            watched_ ? &watched_->page : nullptr, ranPage_};
  }

  std::optional<results::Adapter> adapter() const {
    if (timing_) return report::resultOf(timing_->adapter);
    if (!watched_ || watched_->recording.adapter.empty()) return std::nullopt;
    return results::Adapter{watched_->recording.adapter, watched_->recording.softwareAdapter};
  }

  bool onSoftware() const {
    return capture_ ? capture_->metadata().softwareAdapter : watched_->recording.softwareAdapter;
  }

 private:
  bool wants(Needs what) const {
    const advise::Gathered ofPage{.page = ranPage_ ? &watched_->page : nullptr};
    const auto isOpen = [&](const advise::Limit& limit) { return limit.needs == what && !ofPage.knows(limit); };
    return !budget_ || std::ranges::any_of(budget_->limits, isOpen);
  }

  void open(const std::filesystem::path& file) {
    warnOfPageOptions(settings_.browser);
    capture_ = openCapture(file);
    if (capture_->cutOff())
      throw inputError("{} is cut off, and part of a frame would pass any budget. Capture it again", pathText(file));
    if (wants(Needs::Watch)) watched_ = PageStudy::saved(capture_->savedTimeline());
  }

  /// How far it is over the limits that a busy machine can break, or over the others.
  double excess(const PageStudy& study, bool noisy) const {
    const advise::Gathered ofPage{.page = &study.page};
    const bool isWebGpu = study.recording.api == "webgpu";
    double sum = 0;
    for (const advise::Limit& limit : budget_->limits) {
      if (limit.isNoisy() != noisy || (isWebGpu && limit.needs != Needs::Watch) || !ofPage.knows(limit)) continue;
      sum += std::max(0.0, checkLimit(limit, ofPage).actual.value - limit.most) / std::max(1.0, limit.most);
    }
    return sum;
  }

  /// The lowest counts. A calmer watch must not hide an error or a leak that another saw.
  std::pair<bool, double> rank(const PageStudy& study) const {
    return {excess(study, false) == 0, excess(study, true)};
  }

  void run() {
    PageRun page(settings_.input, settings_.browser, settings_.trigger);
    watched_ = page.watch(settings_.watchSeconds, progress_);
    for (int watches = 1; budget_ && watches < kMostWatches && excess(*watched_, true) > 0; ++watches) {
      note("the page was over a limit that a busy machine can break, so it is watched again");
      std::shared_ptr<const PageStudy> again = page.watch(settings_.watchSeconds, progress_);
      if (rank(*again) < rank(*watched_)) watched_ = again;
    }
    ranPage_ = true;
    const bool hasFrame = !watched_->recording.rows.empty();
    if (!hasFrame || !(wants(Needs::Capture) || wants(Needs::Timing) || wants(Needs::Workload))) return;
    const std::filesystem::path file = folder_.emplace().path() / "capture.fscope";
    capture::Writer writer(file);
    page.capture(writer, watched_.get(), progress_);
    capture_ = openCapture(file);
  }

  void replay() {
    const bool times = budget_ ? wants(Needs::Timing) : !onSoftware();
    if (!times && !wants(Needs::Workload)) return;
    Replayer replayer(settings_.browser, *capture_);
    if (wants(Needs::Workload)) workload_ = replayer.backend.countWorkload(capture_->model());
    if (times) timing_ = measure::timeEvents(replayer.backend, capture_->model(), settings_.timing, progress_);
  }

  const CheckSettings& settings_;
  const std::optional<Budget>& budget_;
  Progress progress_;
  std::optional<TemporaryFolder> folder_;
  std::unique_ptr<const frame::OpenCapture> capture_;
  std::shared_ptr<const PageStudy> watched_;
  bool ranPage_ = false;
  std::optional<measure::Timing> timing_;
  std::optional<frame::Workload> workload_;
};

/// Those that say why the page is over its limits.
std::vector<results::Finding> findingsBehind(const std::vector<advise::Verdict>& verdicts, const timeline::Page& page) {
  std::vector<results::Finding> findings = report::wordedFindings(page);
  std::erase_if(findings, [&](const results::Finding& finding) {
    return std::ranges::none_of(
        verdicts, [&](const advise::Verdict& each) { return !each.passed() && each.limit.finding == finding.kind; });
  });
  return findings;
}

ExitStatus check(const CheckSettings& settings, const Reply& reply) {
  if (settings.budget.empty() == settings.firstBudget.empty())
    throw inputError("{}. Give --budget to check against one, or --write-budget to make a first one",
                     settings.budget.empty() ? "--budget is required" : "there are two budgets");
  if (settings.markdown && reply.json) throw inputError("give --markdown or --json, not both");
  checkTrigger(settings.trigger);
  std::optional<Budget> budget;
  if (!settings.budget.empty())
    budget = Budget::parse(readTextFile(settings.budget, kMostBudgetBytes), pathText(settings.budget));
  if (std::filesystem::is_regular_file(settings.firstBudget))
    throw inputError("{} is there already. Remove it, or name another file", pathText(settings.firstBudget));
  const auto output = openOutput(pathFromText(settings.input), settings.firstBudget);

  const Checking checking(settings, budget);
  const advise::Gathered gathered = checking.gathered();
  if (output) {
    output->write(budget.emplace(firstBudget(gathered, checking.onSoftware())).text());
    output->commit();
    note(fmt::format("wrote {}, with some room above this run's figures{}", pathText(settings.firstBudget),
                     checking.onSoftware() ? ", and with no limit on the times of a software GPU" : ""));
  }
  const std::vector<advise::Verdict> verdicts = checkBudget(*budget, gathered);
  results::Checked checked = report::checkedResult(verdicts);
  checked.adapter = checking.adapter();
  if (gathered.page) checked.findings = findingsBehind(verdicts, *gathered.page);
  reply.give(checked, [&] {
    if (settings.markdown) return report::verdictsMarkdown(verdicts, checked);
    return (gathered.timing ? fmt::format("Times are medians on {}.\n", printable(gathered.timing->adapter.name()))
                            : "") +
           report::verdictsText(verdicts) +
           (checked.findings.empty() ? "" : report::findingsText(checked.findings, checked.findings.size(), true));
  });
  return checked.passed ? ExitStatus::Done : ExitStatus::CheckFailed;
}

}  // namespace

void checkCommand(Command& command) {
  auto& settings = command.settings<CheckSettings>();
  command.summary("Fail if a page or a capture is over a budget of time, work, memory or faults")
      .details(
          fmt::format(R"(A budget is a JSON object such as {{"draws": 500, "memoryBytes": "256 MiB", "hitches": 0, )"
                      R"("passMs": {{"shadows": 2}}}}. Its keys are {}. )"
                      "KB, MB and GB count in thousands, and KiB, MiB and GiB in units of 1,024.",
                      Budget::keysText()))
      .example("check dist/ --deterministic --write-budget budget.json", "make a first budget")
      .example("check dist/ --deterministic --budget budget.json", "exit with 1 if a limit is exceeded")
      .example("check app.fscope --budget budget.json --markdown", "for a pull request");
  command.positional("PAGE|FILE", settings.input, "A URL, a local .html file or folder, or a capture");
  command.option("--budget", "B.json", settings.budget, "The limits").namesText = true;
  command.option("--write-budget", "B.json", settings.firstBudget, "Write a first budget from this run");
  command.flag("--markdown", settings.markdown, "Print the result as Markdown");
  command.option("--watch", "SECONDS", settings.watchSeconds, "How long to watch a page").range(1, 120);
  addMomentOptions(command, settings.trigger);
  addPageOptions(command, settings.browser);
  addTimingOptions(command, settings.timing);
  addBrowserOptions(command, settings.browser);
  command.run([&](const Reply& reply) { return check(settings, reply); });
}

}  // namespace framescope::query
