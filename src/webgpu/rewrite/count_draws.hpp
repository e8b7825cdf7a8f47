#pragma once

#include <functional>
#include <span>

#include "webgpu/model/model.hpp"

namespace framescope::webgpu {

struct DrawCounters {
  /// Vertices or indices, times instances, and the points, lines or triangles that they make.
  uint64_t vertices = 0;
  uint64_t primitives = 0;
  /// Rasterised, before any depth test, stencil test or discard; and the distinct pixels that they fall on.
  std::optional<uint64_t> fragments;
  std::optional<uint64_t> pixels;
  /// After all tests. Absent where occlusion queries only tell zero from more.
  std::optional<uint64_t> samplesPassed;
};

struct DrawCounting {
  CallStream stream;
  /// Takes the stream's reads.
  std::function<std::map<EventId, DrawCounters>(const std::vector<Bytes>&)> decode;
};

/// Each takes two queries of a set of 4096.
constexpr size_t kMostCountedDraws = 2048;

/// Runs each of these draws inside an occlusion query, and then again with a fragment shader that only counts.
DrawCounting countDraws(CallStream stream, std::span<const EventId> draws);

/// `topology` is a GPUPrimitiveTopology. For one instance, and one strip.
uint64_t primitivesOf(std::string_view topology, uint64_t vertices);

}  // namespace framescope::webgpu
