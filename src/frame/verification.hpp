#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/image.hpp"
#include "frame/names.hpp"

namespace framescope::frame {

struct Difference {
  ObjectId resource{};
  /// Of texels, or of a buffer's bytes.
  uint64_t differing = 0;
  uint64_t total = 0;
  /// Such as "byte 16" or "(3, 4) of mip 1".
  std::string firstPlace;
  /// Whether replays differ from each other too, so that the cause is a race or a clock, and not the capture.
  bool unrepeatable = false;
};

struct Verification {
  size_t compared = 0;
  /// In the order in which the frame finished writing them, so the first is the nearest to the cause.
  std::vector<Difference> differences;
  /// Buffers that hold the page's timestamps, which no two runs share.
  std::vector<ObjectId> skipped;
  /// The first texture that differs: grey where it is equal, and red where it is not.
  std::optional<Image> picture;

  bool identical() const { return differences.empty(); }
};

}  // namespace framescope::frame
