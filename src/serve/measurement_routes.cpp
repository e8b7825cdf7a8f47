// The report's data: first what needs no GPU, then with the times, then with the experiments.
#include "base/assets.hpp"
#include "base/files.hpp"
#include "base/json.hpp"
#include "measure/diagnosis.hpp"
#include "report/capture_info.hpp"
#include "report/conclusions.hpp"
#include "report/events.hpp"
#include "report/figures.hpp"
#include "report/html.hpp"
#include "report/timing.hpp"
#include "report/verification.hpp"
#include "serve/workspace.hpp"
#include "webgpu/model/recorded.hpp"

namespace framescope::serve {
namespace {

constexpr size_t kShadersProfiled = 3;
/// Every other replay waits for the timing, so a slow frame gets the fewest repeats.
constexpr double kTimingSeconds = 3;
constexpr double kLongestAnalysisSeconds = 3600;

/// All that has been found so far. Each step makes a new one.
struct Measured {
  Json data;
  /// As the viewer gets it.
  std::string text;
  measure::Timing timing;
};

/// Shared between the routes and their jobs.
class Measurements {
 public:
  explicit Measurements(const Workspace& workspace) : capture_(workspace.capture), model_(workspace.model) {
    Json events = Json::array();
    for (const frame::Event& event : model_.events()) events.push_back(report::eventJson(model_, event));
    Measured first{Json{{"version", version()},
                        {"file", pathText(workspace.file.filename())},
                        {"info", report::infoJson(capture_)},
                        {"findings", report::findingsJson(report::streamFindings(capture_))},
                        {"timing", {{"frame", Json::object()}, {"events", std::move(events)}}}}};
    if (const auto picture = recordedPicture(capture_)) first.data["picture"] = report::pictureUrl(*picture);
    publish(std::move(first));
  }

  std::shared_ptr<const Measured> latest() const {
    const std::lock_guard lock(mutex_);
    return latest_;
  }

  bool isTimed() const { return latest()->timing.repeats > 0; }

  void time(Gpu& gpu) {
    if (isTimed()) return;
    Measured next = *latest();
    if (!capture_.cutOff())
      next.data["verified"] = report::verificationJson(model_, gpu.backend().verify(model_, capture_.results()));
    Progress progress;
    next.timing = measure::timeEvents(gpu.backend(), model_, {.mostSeconds = kTimingSeconds}, progress);
    next.data["timing"] = report::timingJson(model_, next.timing);
    report::addConclusions(next.data, capture_, next.timing, {}, {});
    publish(std::move(next));
  }

  void analyse(Gpu& gpu, double seconds) {
    time(gpu);
    Measured next = *latest();
    Progress progress;
    const auto [shaders, analysis] =
        measure::diagnose(gpu.backend(), model_, next.timing, kShadersProfiled, seconds, progress);
    next.data.erase("partial");
    report::addConclusions(next.data, capture_, next.timing, analysis, shaders);
    // Whoever cancels wants the earlier results back, and the queue must hear of a lost GPU.
    if (!analysis.stopped || analysis.stopped->status() != ExitStatus::Interrupted) publish(std::move(next));
    if (analysis.stopped) throw Error(*analysis.stopped);
  }

 private:
  void publish(Measured next) {
    next.text = fmt::format(R"({{"report":{},"spans":{}}})", toText(next.data), toText(report::spanRows(next.data)));
    const std::lock_guard lock(mutex_);
    latest_ = std::make_shared<const Measured>(std::move(next));
  }

  const webgpu::OpenCapture& capture_;
  const webgpu::Model& model_;
  mutable std::mutex mutex_;
  std::shared_ptr<const Measured> latest_;
};

}  // namespace

void addMeasurementRoutes(Routes& routes, Workspace& workspace) {
  const auto found = std::make_shared<Measurements>(workspace);
  routes["GET /report"] = [found](const Question&) { return jsonTextAnswer(found->latest()->text); };

  routes["GET /timing"] = [&workspace, found](const Question& question) {
    workspace.jobs.ask(question, {"timing", "Timing the frame"}, [found](Gpu& gpu) {
      found->time(gpu);
      return true;
    });
    return jsonTextAnswer(found->latest()->text);
  };

  // `run` tells one request for the experiments from the next. A page that is loaded meanwhile joins the one under way.
  const auto lastRun = std::make_shared<Json>(Json::object());
  routes["GET /analysis-under-way"] = [&workspace, lastRun](const Question&) {
    return jsonAnswer(workspace.jobs.isUnderWay(toText(*lastRun)) ? *lastRun : Json::object());
  };
  routes["GET /analysis"] = [&workspace, found, lastRun](const Question& question) {
    const double seconds = question.number("seconds", 0);
    if (seconds <= 0 || seconds > kLongestAnalysisSeconds)
      throw inputError("the experiments take a time above 0 and up to {} seconds", kLongestAnalysisSeconds);
    *lastRun = {{"run", question.whole("run")}, {"seconds", seconds}};
    workspace.jobs.ask(question, {toText(*lastRun), "Running the experiments"}, [found, seconds](Gpu& gpu) {
      found->analyse(gpu, seconds);
      return true;
    });
    return jsonTextAnswer(found->latest()->text);
  };
}

}  // namespace framescope::serve
