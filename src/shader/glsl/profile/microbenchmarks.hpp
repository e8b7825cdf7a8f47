#pragma once

#include "shader/weights.hpp"

namespace framescope::glsl {

/// Fragment shaders in GLSL ES 3.00, with these samplers on the units from 0. The first three have an RGBA8 texture of
/// two levels, the next an sRGB one, and the last one of depth. All are kBenchmarkTextureSize wide.
std::vector<Microbenchmark> microbenchmarks();

inline constexpr std::array kBenchmarkSamplers{"bilinear", "nearest", "trilinear", "srgb", "shadow"};
inline constexpr uint32_t kBenchmarkTextureSize = 256;

}  // namespace framescope::glsl
