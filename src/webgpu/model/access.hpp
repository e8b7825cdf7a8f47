#pragma once

#include <map>
#include <vector>

#include "frame/resource_uses.hpp"
#include "webgpu/model/model.hpp"

// Who reads and writes which buffers and textures.
namespace framescope::webgpu {

struct Access {
  ObjectId resource{};
  Use use = Use::Binding;
  /// Whether what it held before matters, and whether it may be changed.
  bool reads = false;
  bool writes = false;
  /// Whether all of it is written without being read.
  bool replaces = false;
};

/// What one call of the frame names. A call that sets state counts as using what it sets.
std::vector<Access> accessesOf(const Model& model, const Call& call);

/// What an event uses: a pass, its attachments; a draw or dispatch, its bindings and buffers; a copy, its two ends.
std::vector<Access> accessesOf(const Model& model, const Event& event);

struct FrameUse {
  bool read = false;
  bool written = false;
  /// The frame replaces it before anything else, so what it held at the start never matters.
  bool replacedFirst = false;
};

inline bool canRejectFragments(gpu::DepthStencilState tests) {
  return tests.depthCompare("always") != "always" || tests.stencilFront().compare() != "always" ||
         tests.stencilBack().compare() != "always";
}

ResourceUses usesIn(const Model& model);

/// Every resource that the frame uses.
std::map<ObjectId, FrameUse> resourcesUsed(const Model& model);

}  // namespace framescope::webgpu
