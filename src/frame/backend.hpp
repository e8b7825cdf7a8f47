#pragma once

#include <memory>
#include <optional>
#include <span>

#include "base/deadline.hpp"
#include "base/terminal.hpp"
#include "frame/counts.hpp"
#include "frame/event_debugger.hpp"
#include "frame/model.hpp"
#include "frame/pixel_history.hpp"
#include "frame/replay_error.hpp"
#include "frame/shader_profile.hpp"
#include "frame/verification.hpp"
#include "frame/workbench.hpp"

namespace framescope::frame {

/// How much of a command's time the GPU spent on timed replays. It starts after the first, which compiles the shaders.
struct ReplayTotals {
  void add(double ms) {
    count += start ? 1 : 0;
    gpuMs += start ? ms : 0;
    start = start.value_or(steadySeconds());
  }
  double wallMs() const { return start ? 1000 * (steadySeconds() - *start) : 0; }

  std::optional<double> start;
  uint64_t count = 0;
  double gpuMs = 0;
};

/// The questions that only a GPU can answer, for any capture of one API. Each throws ReplayError if the GPU refuses
/// the frame, and ReplayTimeout past the limit that hold() sets.
class Backend {
 public:
  virtual ~Backend() = default;

  virtual const browser::AdapterInfo& adapter() const = 0;
  /// The finest way in which it can time draws and dispatches. Nothing if it has no timestamps.
  virtual std::optional<Stamping> finestStamping() const = 0;
  virtual const ReplayTotals& totals() const = 0;
  /// A budget that starts now, on the clock by which its replays take time.
  virtual Deadline deadline(double seconds) const = 0;

  /// While the result lives, other replays share its objects.
  virtual std::unique_ptr<PreparedFrame> prepare(const Model& model, const TimingForm& form) = 0;
  /// The same with no stamping. The frame is also run, and its time sets a limit on every later replay.
  virtual std::unique_ptr<PreparedFrame> hold(const Model& model) = 0;
  /// Runs frames that it prepared, in this order. A backend that can sends them all at once and waits only at the end.
  virtual std::vector<TimeSample> runAll(std::span<PreparedFrame* const> schedule) {
    std::vector<TimeSample> samples;
    for (PreparedFrame* frame : schedule) samples.push_back(frame->run());
    return samples;
  }
  /// Replays the unchanged frame, to learn its bounds. Hold the frame first.
  virtual std::unique_ptr<Workbench> openWorkbench(const Model& model) = 0;

  /// Takes as many draws off the front of `waiting` as one replay can count, even if that replay then fails.
  virtual std::map<EventId, DrawCounters> countNextDraws(const Model& model, std::span<const EventId>& waiting) = 0;
  /// Replays only if the size of some draw lies in a buffer.
  virtual Workload countWorkload(const Model& model) = 0;
  /// Of one draw or, with `overdraw`, of a render pass's draws up to and including an event of that pass.
  virtual FragmentCounts countFragments(const Model& model, EventId event, bool overdraw) = 0;

  /// Compares, byte for byte, with the `results` that a capture holds unless it is cut off.
  virtual Verification verify(const Model& model, const Calls& results) = 0;
  /// What the frame leaves in one of its colour textures, such as those that it presents.
  virtual Image readImage(const Model& model, ObjectId texture) = 0;
  /// These three throw as Model::checkContentsKnown does. A buffer is read in whole 32-bit words.
  virtual Bytes readBuffer(const Model& model, ObjectId buffer, Moment moment) = 0;
  /// The slice in which `place` lies.
  virtual TextureSlice readSlice(const Model& model, const PixelPlace& place, Moment moment) = 0;
  virtual PixelHistory pixelHistory(const Model& model, const PixelPlace& place, Moment moment) = 0;
  /// For a draw or dispatch.
  virtual std::unique_ptr<EventDebugger> debugger(const Model& model, const Event& event) = 0;

  /// Times microbenchmarks, unless the cache has weights for this adapter and browser and `fresh` is false.
  virtual Calibration calibrate(bool fresh, Progress& progress) = 0;
  /// Of the event's own shaders, or of a revision. A stage that cannot be profiled is skipped.
  virtual ShaderProfile profileShaders(const Model& model, const Event& event, const std::optional<Revision>& revision,
                                       const Calibration& calibration, const ShaderOptions& options,
                                       Progress& progress) = 0;
  /// Throws Error(BadInput), with the compiler's message, if the edit does not compile or does not fit the pipeline,
  /// and with the line if one of its loops does not end.
  virtual RevisionResult measureRevision(const Model& model, const Event& event, const Revision& revision,
                                         double budgetSeconds, Progress& progress) = 0;
};

}  // namespace framescope::frame
