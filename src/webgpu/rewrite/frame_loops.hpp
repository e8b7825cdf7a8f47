#pragma once

#include <map>
#include <optional>

#include "shader/wgsl/profile/loop_guard.hpp"
#include "webgpu/rewrite/fixed_inputs.hpp"

namespace framescope::webgpu {

/// Guards the loops that an experiment can reach: those of fragment shaders, and of dispatches that read what it
/// spoils. The streams are the model's, or variants of it that keep its events.
class FrameLoops {
 public:
  /// The model must outlive this.
  FrameLoops(const Model& model, ShaderUses& shaders, const Reach& reach);

  bool empty() const { return words_ == 0; }
  /// A draw whose vertex shader loops on data that an experiment can spoil. No vertex shader can be watched.
  std::optional<EventId> unwatched() const { return unwatched_; }

  /// With guards that tell how far they came, in a read at the end. It is too slow to time.
  CallStream watched(CallStream stream);
  /// Sets the limits, from that read of the unchanged frame. Until then there are none.
  void setLimits(ByteView read);

  struct Overrun {
    /// The first that runs the shader.
    EventId event = 0;
    uint32_t line = 0;
    uint32_t rounds = 0;
  };
  std::optional<Overrun> overrunIn(ByteView read) const;

  /// With guards that tell nothing.
  CallStream guarded(CallStream stream);

 private:
  struct Shader {
    StageShader original;
    EventId firstEvent = 0;
    uint32_t firstWord = 0;
    wgsl::LoopLimits limits;
  };

  /// Gives each pipeline of the stream that has such loops a guarded module, which it adds to the stream.
  std::map<ObjectId, ObjectId> addModules(CallStream& stream, bool watch);

  std::map<const wgsl::EntryPoint*, Shader> shaders_;
  std::map<EventId, const Shader*> byEvent_;
  std::optional<EventId> unwatched_;
  uint32_t words_ = 0;
  /// Each source has the same id in every variant, so that a session compiles it once.
  std::unordered_map<Hash, ObjectId> modules_;
  uint32_t firstId_;
};

}  // namespace framescope::webgpu
