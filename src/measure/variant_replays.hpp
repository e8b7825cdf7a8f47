#pragma once

#include <optional>

#include "measure/picture_change.hpp"
#include "measure/session.hpp"
#include "webgpu/rewrite/experiments/experiment.hpp"
#include "webgpu/rewrite/frame_loops.hpp"
#include "webgpu/rewrite/held_arguments.hpp"

namespace framescope::measure {

/// What a variant leaves for the page and its user, when it runs as a whole.
struct VariantLook {
  /// The loop or indirect call that reached its bound.
  std::string overrun;
  /// Why there is no picture, if the unchanged frame has one.
  std::string unseen;
  std::optional<Image> picture;
  std::optional<PictureChange> change;
};

/// The one way to replay an experiment's frame: within bounds taken from the unchanged frame, so that it ends.
class VariantReplays {
 public:
  /// Replays the unchanged frame. The session and the subject must outlive this.
  VariantReplays(Session& session, webgpu::Subject& subject);

  /// Of the unchanged frame. Absent if it draws no colour.
  const std::optional<Image>& picture() const { return original_.picture; }
  /// Why the loops have no guards; empty if they have, or need none.
  const std::string& unguarded() const { return unguarded_; }
  const webgpu::FixedInputs& inputs() const { return inputs_; }

  VariantLook look(const CallStream& variant);

  /// With fixed inputs and guards. Both arms of a comparison take this form.
  CallStream forTiming(CallStream stream);
  /// The loop that reaches its bound in that form, in words; empty if none does.
  std::string overrunWhenTimed(const CallStream& variant);

 private:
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

  Session& session_;
  const webgpu::Model& model_;
  webgpu::FixedInputs inputs_;
  bool recorded_ = false;
  webgpu::FrameLoops loops_;
  webgpu::HeldArguments arguments_;
  ObjectId target_;
  std::vector<ObjectId> readbacks_;
  std::string unguarded_;
  Outputs original_;
  /// The last watched replay, whose pipelines the next shares.
  std::optional<Replay> last_;
};

}  // namespace framescope::measure
