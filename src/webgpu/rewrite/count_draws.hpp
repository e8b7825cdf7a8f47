#pragma once

#include <functional>
#include <span>

#include "frame/counts.hpp"
#include "webgpu/model/model.hpp"

namespace framescope::webgpu {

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
