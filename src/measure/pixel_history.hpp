#pragma once

#include "frame/texels.hpp"
#include "measure/session.hpp"
#include "webgpu/rewrite/watch_region.hpp"

namespace framescope::measure {

struct PixelPlace {
  ObjectId texture{};
  uint32_t mipLevel = 0;
  uint32_t layer = 0;
  std::string aspect;
  uint32_t x = 0;
  uint32_t y = 0;
};

struct PixelStep : webgpu::WatchedStep {
  /// Absent where the capture did not keep what the texture held before the frame.
  std::optional<frame::Texel> before;
  frame::Texel after{};
  bool changed = false;
};

struct PixelHistory {
  /// All that changed the texel, and the draws that have a fragment there but left it as it was.
  std::vector<PixelStep> steps;
  /// The draws and dispatches before the last kMostWatchedWork, which were not looked at.
  size_t leftOut = 0;
};

constexpr size_t kMostWatchedWork = 500;

/// Two replays of `stream`: one finds the draws that fall on the pixel, and one reads it around each of them.
PixelHistory pixelHistory(Session& session, const CallStream& stream, const PixelPlace& place);

}  // namespace framescope::measure
