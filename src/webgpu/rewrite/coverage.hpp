#pragma once

#include <span>

#include "webgpu/model/model.hpp"

// Where draws fall: each is drawn again, into a target of our own, by a fragment shader that only adds 1.
namespace framescope::webgpu {

struct CoverageStream {
  CallStream stream;
  /// The stream leaves the counts in it. They are exact up to 2048.
  Texture counts;
  /// Whether green holds counts too.
  bool tested = false;
};

/// Red counts the draw's fragments. Green counts those that pass its depth and stencil tests, unless it has none, or
/// its shader sets the depth. What the shader discards is counted in both.
CoverageStream coverageOfDraw(const Model& whole, EventId id);

/// Red counts the fragments of a render pass's draws, before any test, up to and including an event of that pass.
CoverageStream overdrawUpTo(const Model& whole, EventId id);

struct PixelProbe {
  CallStream stream;
  /// The stream's reads, joined, are one 64-bit number for each of these, which is 0 if it misses the pixel.
  std::vector<EventId> draws;
};

/// Asks which draws of these render passes have a fragment at the pixel, before culling, the scissor and any test.
PixelProbe probePixel(const Model& model, std::span<const EventId> ids, uint32_t x, uint32_t y);

}  // namespace framescope::webgpu
