#pragma once

#include "frame/resource_uses.hpp"
#include "webgl/model/state.hpp"

namespace framescope::webgl {

/// One bit for each aspect. A buffer's bytes count as colour.
constexpr uint32_t kColour = 1, kDepth = 2, kStencil = 4;
uint32_t aspectBit(std::string_view aspect);
uint32_t aspectsOf(const Format& format);

struct Access {
  ObjectId resource{};
  Use use = Use::Binding;
  bool reads = false;
  bool writes = false;
  /// Whether nothing of those aspects' earlier contents is left.
  bool replaces = false;
  uint32_t aspects = kColour;
  /// Of an attachment, or an upload.
  uint32_t level = 0;
  uint32_t layer = 0;
};

/// `state` is that before the call.
std::vector<Access> accessesOf(const State& state, const Call& call);

struct FrameUse {
  /// The aspects whose contents from before the frame matter, and those that the frame replaces before using them.
  uint32_t needed = 0;
  uint32_t replaced = 0;
  bool written = false;
  /// Whether more than uploads write it.
  bool drawnTo = false;
  bool sampled = false;
};

/// Of each resource that the frame touches.
std::map<ObjectId, FrameUse> resourcesUsed(const Scene& scene);

}  // namespace framescope::webgl
