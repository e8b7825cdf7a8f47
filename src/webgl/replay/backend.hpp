#pragma once

#include "webgl/model/model.hpp"
#include "webgl/replay/session.hpp"

namespace framescope::webgl {

/// Each question is answered in the file that is named for it.
class Backend final : public frame::Backend {
 public:
  explicit Backend(std::unique_ptr<Player> player, std::string browserVersion = "", TimeSource now = steadySeconds)
      : session_(std::move(player), std::move(now)), browserVersion_(std::move(browserVersion)) {}

  const browser::AdapterInfo& adapter() const override { return session_.adapter(); }
  std::optional<Stamping> finestStamping() const override {
    return session_.hasTimers() ? std::optional(Stamping::InsidePasses) : std::nullopt;
  }
  const ReplayTotals& totals() const override { return session_.totals; }
  Deadline deadline(double seconds) const override { return session_.deadline(seconds); }

  std::unique_ptr<PreparedFrame> prepare(const frame::Model& model, const TimingForm& form) override;
  std::unique_ptr<PreparedFrame> hold(const frame::Model& model) override;
  std::vector<TimeSample> runAll(std::span<PreparedFrame* const> schedule) override;
  std::unique_ptr<Workbench> openWorkbench(const frame::Model& model) override;

  std::map<EventId, DrawCounters> countNextDraws(const frame::Model& any, std::span<const EventId>& waiting) override;
  Workload countWorkload(const frame::Model& any) override;
  FragmentCounts countFragments(const frame::Model& any, EventId event, bool overdraw) override;

  Verification verify(const frame::Model& any, const Calls& recorded) override;
  Image readImage(const frame::Model& any, ObjectId texture) override;
  Bytes readBuffer(const frame::Model& any, ObjectId buffer, Moment moment) override;
  TextureSlice readSlice(const frame::Model& any, const PixelPlace& place, Moment moment) override;
  PixelHistory pixelHistory(const frame::Model& any, const PixelPlace& place, Moment moment) override;

  std::unique_ptr<EventDebugger> debugger(const frame::Model& any, const Event& event) override;
  Calibration calibrate(bool fresh, Progress& progress) override;
  ShaderProfile profileShaders(const frame::Model& any, const Event& event, const std::optional<Revision>& revision,
                               const Calibration& calibration, const ShaderOptions& options,
                               Progress& progress) override;
  RevisionResult measureRevision(const frame::Model& any, const Event& event, const Revision& revision,
                                 double budgetSeconds, Progress& progress) override;

 private:
  /// The buffer's bytes at that moment, from the uploads if they are all that wrote it.
  Bytes bytesOf(const Model& model, ObjectId buffer, Moment moment);
  DrawCounters geometryOf(const Model& model, const Event& draw);

  Session session_;
  std::string browserVersion_;
};

}  // namespace framescope::webgl
