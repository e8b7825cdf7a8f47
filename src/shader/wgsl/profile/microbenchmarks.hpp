#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "shader/wgsl/profile/operations.hpp"

namespace framescope::wgsl {

/// A compute shader that repeats one class of operation. Its entry point is `main`, and its bindings, in group 0, are
/// 0: a uniform buffer of 256 bytes; 1, 2 and 3: storage buffers of kBenchmarkBufferBytes, the first read-only;
/// 4: a texture with two levels; 5: a bilinear sampler; 6: an rgba8unorm storage texture; 7, 8 and 9: nearest,
/// trilinear and comparing samplers; 10 and 11: an sRGB and a depth texture. Textures are kBenchmarkTextureSize wide.
struct Microbenchmark {
  /// Absent for the first, which only loops.
  std::optional<Operation> operation;
  std::string source;
  /// What one invocation does.
  OperationMix operations;
};

inline constexpr uint32_t kBenchmarkWorkgroupSize = 64;
inline constexpr uint32_t kBenchmarkBufferBytes = 16384 * 16;
inline constexpr uint32_t kBenchmarkTextureSize = 256;

std::vector<Microbenchmark> microbenchmarks(bool subgroups);

/// The nanoseconds of each operation, from those that one invocation of each benchmark took.
OperationMix solveWeights(std::span<const Microbenchmark> benchmarks, std::span<const double> nanoseconds);

/// Weights in typical proportions, for an adapter with no clock to calibrate by.
OperationMix typicalWeights();

}  // namespace framescope::wgsl
