#pragma once

#include <optional>

#include "frame/regrouping.hpp"
#include "frame/texture_slice.hpp"

namespace framescope::frame {

struct DrawCounters {
  /// Vertices or indices, times instances, and the points, lines or triangles that they make.
  uint64_t vertices = 0;
  uint64_t primitives = 0;
  /// Rasterised, before any depth test, stencil test or discard; and the distinct pixels that they fall on.
  std::optional<uint64_t> fragments;
  std::optional<uint64_t> pixels;
  /// After all tests. Absent where occlusion queries only tell zero from more.
  std::optional<uint64_t> samplesPassed;
  /// Whether its primitives are triangles, and not lines or points.
  bool triangles = true;
};

/// How much a capture's draws and dispatches ask of the GPU, with every instance.
struct Workload {
  uint64_t vertices = 0;
  uint64_t triangles = 0;
  uint64_t lines = 0;
  uint64_t points = 0;
  uint64_t workgroups = 0;
  /// Events that those leave out: indirect dispatches, and draws that the GPU would not count.
  uint64_t uncounted = 0;
  uint64_t uncountedDraws = 0;
  WorkSizes sizes;
};

/// Where draws fall. Red is the number of fragments on each pixel, exact up to 2048.
struct FragmentCounts {
  TextureSlice counts;
  /// Whether green is the number of those that pass the depth and stencil tests.
  bool tested = false;
};

}  // namespace framescope::frame
