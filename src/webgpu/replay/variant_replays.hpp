#pragma once

#include <optional>

#include "webgpu/replay/session.hpp"
#include "webgpu/replay/work_check.hpp"
#include "webgpu/rewrite/experiments/experiment.hpp"
#include "webgpu/rewrite/frame_loops.hpp"
#include "webgpu/rewrite/held_arguments.hpp"

namespace framescope::webgpu {

class VariantReplays final : public Workbench {
 public:
  /// Replays the unchanged frame. The session must outlive this.
  VariantReplays(Session& session, const CallStream& stream);

  const std::optional<Image>& picture() const override { return original_.picture; }
  const std::string& unguarded() const override { return unguarded_; }
  const std::set<EventId>& exposed() const override { return inputs_.exposed(); }
  bool mayChangeWork(const Event& draw, Probes probes) override { return workCheck().mayChange(draw, probes); }
  std::unique_ptr<ChangedFrame> apply(const std::vector<Change>& changes) override;
  std::unique_ptr<WholeFrame> applyWhole(const std::vector<Change>& changes) override;

  VariantLook look(const CallStream& variant);

  /// With fixed inputs and guards. Both arms of a comparison take this form.
  CallStream forTiming(CallStream stream);
  /// The loop that reaches its bound in that form, in words; empty if none does.
  std::string overrunWhenTimed(const CallStream& variant);

 private:
  class Changed;
  class Whole;
  struct Outputs {
    std::optional<Image> picture;
    /// Of further canvases, and of the buffers that the page can map.
    std::map<ObjectId, Image> canvases;
    std::map<ObjectId, Bytes> readbacks;
    Bytes loops;
    Bytes arguments;
  };

  Outputs replay(const CallStream& stream, const Bytes* heldArguments);
  std::vector<std::string> otherChanges(const CallStream& variant, const Outputs& outputs) const;
  std::string overrunOfLoops(ByteView read) const;
  std::string overrunOfArguments(ByteView read) const;
  CallStream withFixedInputs(CallStream stream);
  WorkCheck& workCheck();

  Session& session_;
  /// Without the objects that the frame does not use.
  const CallStream stream_;
  const Model model_;
  Subject subject_;
  FixedInputs inputs_;
  bool recorded_ = false;
  FrameLoops loops_;
  HeldArguments arguments_;
  ObjectId target_;
  std::vector<ObjectId> readbacks_;
  std::string unguarded_;
  Outputs original_;
  /// The last replay that was looked at, whose pipelines the next shares.
  std::optional<Replay> last_;
  std::optional<WorkCheck> workCheck_;
};

}  // namespace framescope::webgpu
