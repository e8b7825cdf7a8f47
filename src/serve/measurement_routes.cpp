// The report's data: first what needs no GPU, then with the times, then with the experiments.
#include "base/files.hpp"
#include "frame/recorded.hpp"
#include "query/driver_counters.hpp"
#include "query/study.hpp"
#include "report/figures.hpp"
#include "report/html.hpp"
#include "serve/workspace.hpp"

namespace framescope::serve {
namespace {

constexpr size_t kShadersProfiled = 3;
/// Every other replay waits for the timing, so a slow frame gets the fewest repeats.
constexpr double kTimingSeconds = 3;
constexpr double kLongestAnalysisSeconds = 3600;

/// Shared between the routes and their jobs. Only a job touches the study.
class Measurements {
 public:
  explicit Measurements(const Workspace& workspace)
      : file_(pathText(workspace.file.filename())), timed_(*workspace.capture) {
    if (const auto picture = recordedPicture(*workspace.capture)) picture_ = report::pictureUrl(*picture);
    publish(timed_);
  }

  Answer latest() const {
    const std::lock_guard lock(mutex_);
    return jsonTextAnswer(latest_);
  }

  void time(Gpu& gpu) {
    if (timed_.isTimed()) return;
    frame::Backend& backend = gpu.backend();
    Progress progress;
    timed_.time(backend, {.mostSeconds = kTimingSeconds}, progress);
    publish(timed_);
  }

  void analyse(Gpu& gpu, double seconds) {
    time(gpu);
    query::Study study = timed_;
    Progress progress;
    study.diagnose(gpu.backend(), kShadersProfiled, seconds, progress);
    // Whoever cancels wants the earlier results back, and the queue must hear of a lost GPU.
    const std::optional<Error>& stopped = study.analysis().stopped;
    if (!stopped || stopped->status() != ExitStatus::Interrupted) publish(study);
    if (stopped) throw Error(*stopped);
  }

 private:
  void publish(const query::Study& study) {
    results::Report data = study.report();
    data.file = file_;
    data.picture = picture_;
    std::string text =
        fmt::format(R"({{"report":{},"spans":{}}})", jsonText(data), report::spanRows(data.timing.events));
    const std::lock_guard lock(mutex_);
    latest_ = std::move(text);
  }

  std::string file_;
  std::string picture_;
  query::Study timed_;
  mutable std::mutex mutex_;
  std::string latest_;
};

}  // namespace

void addMeasurementRoutes(Routes& routes, Workspace& workspace) {
  const auto found = std::make_shared<Measurements>(workspace);
  routes["GET /report"] = [found](const Question&) { return found->latest(); };
  routes["GET /timing"] = [&workspace, found](const Question& question) {
    workspace.jobs.ask(question, {"timing", "Timing the frame"}, [found](Gpu& gpu) {
      found->time(gpu);
      return true;
    });
    return found->latest();
  };
  routes["GET /counters"] = [&workspace](const Question& question) {
    const JobSpec spec{"counters", "Taking the driver's counters"};
    return jsonAnswer(*workspace.jobs.ask(question, spec, [&capture = *workspace.capture](Gpu& gpu) {
      Progress progress;
      return inOwnBrowser([&] { return query::takeDriverCounters(capture, gpu.options(), progress); });
    }));
  };
  // `run` tells one request for the experiments from the next. A page that is loaded meanwhile joins the one under way.
  const auto lastRun = std::make_shared<results::AnalysisRun>();
  routes["GET /analysis-under-way"] = [&workspace, lastRun](const Question&) {
    return jsonAnswer(workspace.jobs.isUnderWay(jsonText(*lastRun)) ? *lastRun : results::AnalysisRun{});
  };
  routes["GET /analysis"] = [&workspace, found, lastRun](const Question& question) {
    const double seconds = question.number("seconds", 0);
    if (seconds <= 0 || seconds > kLongestAnalysisSeconds)
      throw inputError("the experiments take a time above 0 and up to {} seconds", kLongestAnalysisSeconds);
    *lastRun = {question.whole("run"), seconds};
    workspace.jobs.ask(question, {jsonText(*lastRun), "Running the experiments"}, [found, seconds](Gpu& gpu) {
      found->analyse(gpu, seconds);
      return true;
    });
    return found->latest();
  };
}

}  // namespace framescope::serve
