#pragma once

#include <optional>
#include <string>
#include <vector>

#include "frame/texels.hpp"

namespace framescope::frame {

struct PixelPlace {
  ObjectId texture{};
  uint32_t mipLevel = 0;
  uint32_t layer = 0;
  std::string aspect;
  uint32_t x = 0;
  uint32_t y = 0;
};

/// Something that may write a texel.
struct WatchedStep {
  enum class Kind { PassStart, PassEnd, Work, Copy, Upload };

  Kind kind = Kind::Work;
  /// 0 for an upload.
  EventId event = 0;
};

struct PixelStep : WatchedStep {
  /// Absent where the capture did not keep what the texture held before the frame.
  std::optional<Texel> before;
  Texel after{};
  bool changed = false;
};

struct PixelHistory {
  /// All that changed the texel, and the draws that have a fragment there but left it as it was.
  std::vector<PixelStep> steps;
  /// The draws and dispatches before the last kMostWatchedWork, which were not looked at.
  size_t leftOut = 0;
};

constexpr size_t kMostWatchedWork = 500;

}  // namespace framescope::frame
