#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "shader/weights.hpp"
#include "shader/wgsl/profile/operations.hpp"

namespace framescope::wgsl {

inline constexpr uint32_t kBenchmarkWorkgroupSize = 64;
inline constexpr uint32_t kBenchmarkBufferBytes = 16384 * 16;
inline constexpr uint32_t kBenchmarkTextureSize = 256;

/// Each is a compute shader. Its entry point is `main`, and its bindings, in group 0, are
/// 0: a uniform buffer of 256 bytes; 1, 2 and 3: storage buffers of kBenchmarkBufferBytes, the first read-only;
/// 4: a texture with two levels; 5: a bilinear sampler; 6: an rgba8unorm storage texture; 7, 8 and 9: nearest,
/// trilinear and comparing samplers; 10 and 11: an sRGB and a depth texture. Textures are kBenchmarkTextureSize wide.
std::vector<Microbenchmark> microbenchmarks(bool subgroups);

}  // namespace framescope::wgsl
