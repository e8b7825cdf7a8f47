// An API with no calls and one experiment of its own, behind the interfaces of src/frame.
#include <stdexcept>
#include <utility>

#include <gtest/gtest.h>

#include "measure/analysis.hpp"

namespace framescope::frame {
namespace {

constexpr EventId kDraw = 2;
constexpr double kDrawMs = 8, kCulledMs = 2;
constexpr Experiment kCulling[] = {{"cull-back", Probes::Rasterisation, "culling"}};
const CallStream kNoCalls;

[[noreturn]] void unasked() { throw std::logic_error("neither timing nor the analysis needs this"); }

class OneDraw final : public Model {
 public:
  OneDraw() : Model(kNoCalls, {{1, EventKind::Pass}, {kDraw, EventKind::Draw, 1, 1}}) {}
  bool isRenderPass(const Event& event) const override { return event.kind == EventKind::Pass; }
  ObjectId pipeline(const Event& event) const override { return event.isWork() ? ObjectId{1} : ObjectId::None; }
  std::string nameOf(const Event&) const override { return "ground"; }
  size_t submits() const override { return 1; }
  std::span<const Experiment> experiments() const override { return kCulling; }

  std::string_view label(ObjectId) const override { unasked(); }
  std::shared_ptr<const shader::outline::Program> outlineOf(const shader::StageCode&) const override { unasked(); }
  std::string nameOfResource(ObjectId) const override { unasked(); }
  std::string_view labelOf(const Event&) const override { unasked(); }
  std::string detailOf(const Event&) const override { unasked(); }
  std::vector<EventTraits> traits() const override { unasked(); }
  ObjectId finalTarget() const override { unasked(); }
  uint64_t bytesPutBack(const Event&) const override { unasked(); }
  void checkContentsKnown(ObjectId, Moment) const override { unasked(); }
  Bytes uploadedBytes(const Buffer&, Moment) const override { unasked(); }
  std::vector<shader::StageCode> stagesOf(const Event&) const override { unasked(); }
  Revision revise(const Event&, const std::string&, const std::string&, std::optional<shader::Stage>) const override {
    unasked();
  }
};

/// Its pass takes as long as its draw.
class SteadyFrame final : public PreparedFrame, public ChangedFrame {
 public:
  SteadyFrame(double& seconds, double ms, const TimingForm& form = {}) : seconds_(seconds), ms_(ms) {
    if (form.stamping) spans_.push_back({form.stamping == Stamping::Passes ? 1 : kDraw});
  }
  const std::vector<Span>& spans() const override { return spans_; }
  TimeSample run() override {
    seconds_ += ms_ / 1000;
    return {.intervals = {spans_.size(), TimeSample::Interval{0, ms_}}, .totalMs = ms_, .timestampsNs = {1, 2, 4}};
  }

  const std::map<EventId, Effect>& effects() const override { return effects_; }
  VariantLook look() override { return {}; }
  std::string overrunWhenTimed() override { return ""; }
  std::unique_ptr<PreparedFrame> prepare(const TimingForm& form) override {
    return std::make_unique<SteadyFrame>(seconds_, ms_, form);
  }
  std::optional<double> workRatio(EventId) override { unasked(); }

 private:
  double& seconds_;
  double ms_;
  std::vector<Span> spans_;
  std::map<EventId, Effect> effects_{{kDraw, Effect::on()}};
};

class CullingBench final : public Workbench {
 public:
  explicit CullingBench(double& seconds) : seconds_(seconds) {}
  const std::optional<Image>& picture() const override { return picture_; }
  const std::string& unguarded() const override { return unguarded_; }
  const std::set<EventId>& exposed() const override { return exposed_; }
  bool mayChangeWork(const Event&, Probes) override { unasked(); }
  std::unique_ptr<WholeFrame> applyWhole(const std::vector<Change>&) override { unasked(); }
  std::unique_ptr<ChangedFrame> apply(const std::vector<Change>& changes) override {
    return std::make_unique<SteadyFrame>(seconds_, changes == std::vector{Change{"cull-back"}} ? kCulledMs : kDrawMs);
  }

 private:
  double& seconds_;
  std::optional<Image> picture_;
  std::string unguarded_;
  std::set<EventId> exposed_;
};

class SteadyBackend final : public Backend {
 public:
  const browser::AdapterInfo& adapter() const override { return adapter_; }
  std::optional<Stamping> finestStamping() const override { return Stamping::InsidePasses; }
  Deadline deadline(double seconds) const override {
    return Deadline(seconds, [this] { return seconds_; });
  }
  std::unique_ptr<PreparedFrame> prepare(const Model&, const TimingForm& form) override {
    return std::make_unique<SteadyFrame>(seconds_, kDrawMs, form);
  }
  std::unique_ptr<PreparedFrame> hold(const Model& model) override { return prepare(model, {}); }
  std::unique_ptr<Workbench> openWorkbench(const Model&) override { return std::make_unique<CullingBench>(seconds_); }
  std::map<EventId, DrawCounters> countNextDraws(const Model&, std::span<const EventId>& waiting) override {
    return {{std::exchange(waiting, {})[0], {.vertices = 36}}};
  }

  const ReplayTotals& totals() const override { unasked(); }
  Workload countWorkload(const Model&) override { unasked(); }
  FragmentCounts countFragments(const Model&, EventId, bool) override { unasked(); }
  Verification verify(const Model&, const Calls&) override { unasked(); }
  Image readImage(const Model&, ObjectId) override { unasked(); }
  Bytes readBuffer(const Model&, ObjectId, Moment) override { unasked(); }
  TextureSlice readSlice(const Model&, const PixelPlace&, Moment) override { unasked(); }
  PixelHistory pixelHistory(const Model&, const PixelPlace&, Moment) override { unasked(); }
  std::unique_ptr<EventDebugger> debugger(const Model&, const Event&) override { unasked(); }
  Calibration calibrate(bool, Progress&) override { unasked(); }
  ShaderProfile profileShaders(const Model&, const Event&, const std::optional<Revision>&, const Calibration&,
                               const ShaderOptions&, Progress&) override {
    unasked();
  }
  RevisionResult measureRevision(const Model&, const Event&, const Revision&, double, Progress&) override { unasked(); }

 private:
  browser::AdapterInfo adapter_;
  double seconds_ = 0;
};

TEST(AnotherApi, IsTimedAndAnalysedWithItsOwnExperiments) {
  const OneDraw model;
  SteadyBackend backend;
  Progress progress;
  const measure::Timing timing = measure::timeEvents(backend, model, {}, progress);
  EXPECT_EQ(medianMs(timing, kDraw), kDrawMs);
  const measure::Analysis analysis = analyse(backend, model, timing, {.seed = 1}, backend.deadline(10), progress);
  EXPECT_NEAR(analysis.result("cull-back").cells.at(kDraw).ratio.value().value, kCulledMs / kDrawMs, 1e-6);
  EXPECT_EQ(analysis.counters.at(kDraw).vertices, 36U);
}

}  // namespace
}  // namespace framescope::frame
