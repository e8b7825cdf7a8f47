#pragma once

#include <optional>

#include "webgpu/rewrite/fixed_inputs.hpp"

namespace framescope::webgpu {

/// Keeps indirect draws and dispatches from acting on arguments that an experiment has spoiled, until those have been
/// looked at. The streams are the model's, or variants of it that keep its events.
class HeldArguments {
 public:
  HeldArguments(const Model& model, const Reach& reach);

  bool empty() const { return calls_.empty(); }

  /// The calls take their arguments from `held`, which an earlier read gave; with none they take their own. A read at
  /// the end gives the arguments that the frame made for them.
  CallStream apply(CallStream stream, const Bytes* held) const;

  struct Overrun {
    EventId event = 0;
    /// Vertices or workgroups.
    double original = 0;
    double asked = 0;
  };
  /// The first call that asks for far more than it did in the unchanged frame.
  std::optional<Overrun> overrunIn(ByteView read, ByteView original) const;

 private:
  struct Indirect {
    bool dispatch = false;
    /// Where its arguments are in a read. A multi-draw's count comes after them.
    uint64_t offset = 0;
    uint32_t stride = 0;
    uint32_t most = 1;
    bool counted = false;

    uint64_t size() const { return uint64_t{stride} * most; }
    double word(ByteView read, uint64_t at) const;
    double work(ByteView read) const;
  };

  std::map<EventId, Indirect> calls_;
  uint64_t bytes_ = 0;
};

}  // namespace framescope::webgpu
