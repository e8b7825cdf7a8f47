#pragma once

#include <set>

#include "frame/pixel_history.hpp"
#include "webgpu/model/model.hpp"

namespace framescope::webgpu {

struct WatchedStream {
  CallStream stream;
  /// The stream reads the region twice for each of these: just before it, and just after.
  std::vector<WatchedStep> steps;
};

/// The render passes that have that mip and layer of the texture as an attachment, or whose samples are resolved into
/// it.
std::vector<EventId> passesDrawingTo(const Model& model, ObjectId texture, uint32_t mipLevel, uint32_t layer);

/// Reads a region of a texture around each of the draws and dispatches in `work`, around the clearing and discarding of
/// the passes that draw to it, and around copies and uploads to it. A pass that resolves does so after each such draw.
WatchedStream watchRegion(const Model& model, ObjectId texture, const TextureRegion& region,
                          const std::set<EventId>& work);

}  // namespace framescope::webgpu
