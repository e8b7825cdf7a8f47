#include "shader/wgsl/profile/microbenchmarks.hpp"

#include <algorithm>

#include "shader/wgsl/profile/counting.hpp"

namespace framescope::wgsl {
namespace {

constexpr int kRounds = 16;
constexpr int kRepeats = 8;

struct Kernel {
  Operation operation;
  /// Repeated in the loop, with its number for each {0}. Values stay near 1, as denormals and infinities can be slow.
  std::string_view statement;
};

/// What comes earlier is subtracted from what comes later. The mathematics is in two chains, `y`: real code has some
/// work that can overlap, and a CPU that stands in for a GPU is several times faster on that than on one chain.
constexpr std::array kKernels{
    Kernel{Operation::Arithmetic, "y = y * y.yx * 0.25 + k.xy;"},
    Kernel{Operation::IntegerDivide, "n = (n + 0x7000000u) / divisor;"},
    Kernel{Operation::CrossLane, "x = subgroupShuffleXor(x, 1u) * 0.5 + k;"},
    Kernel{Operation::Divide, "y = k.xy / (y + 1.0);"},
    Kernel{Operation::SquareRoot, "y = sqrt(y + k.xy);"},
    Kernel{Operation::Trigonometric, "y = sin(y + k.xy);"},
    Kernel{Operation::InverseTrigonometric, "y = atan(y + k.xy);"},
    Kernel{Operation::Exponential, "y = log2(exp2(y) + k.xy);"},
    Kernel{Operation::UniformLoad, "x = x * constants[{0}] + k;"},
    Kernel{Operation::IndexedLocal, "x = x * table[(id + i + {0}u) % 8u] + k;"},
    Kernel{Operation::WorkgroupAccess, "x = x * tile[(id + i * 8u + {0}u) & 63u] + k;"},
    Kernel{Operation::StorageLoad, "x = x * inputs[(id + (i * 8u + {0}u) * 64u) & 16383u] + k;"},
    Kernel{Operation::StorageStore, "outputs[(id + (i * 8u + {0}u) * 64u) & 16383u] = x;"},
    Kernel{Operation::Branch, "if i + {0}u < divisor.x + 99u {{ y = y * y.yx * 0.25 + k.xy; }}"},
    Kernel{Operation::TextureSample, "x += textureSampleLevel(picture, linear, uv + 0.00{0}, 0.0);"},
    Kernel{Operation::NearestSample, "x += textureSampleLevel(picture, nearest, uv + 0.00{0}, 0.0);"},
    Kernel{Operation::CompareSample, "x.x += textureSampleCompareLevel(shadow, lessThan, uv + 0.00{0}, k.x);"},
    Kernel{Operation::MipBlend, "x += textureSampleLevel(picture, trilinear, uv + 0.00{0}, 0.5);"},
    Kernel{Operation::SrgbDecode, "x += textureSampleLevel(srgb, linear, uv + 0.00{0}, 0.0);"},
    Kernel{Operation::TextureLoad, "x += textureLoad(picture, (texel + vec2u(i, {0}u)) & vec2u(255u), 0);"},
    Kernel{Operation::TextureStore, "textureStore(canvas, (texel + vec2u(i, {0}u)) & vec2u(255u), x);"},
    Kernel{Operation::Atomic, "n.x += atomicAdd(&counters[(id + {0}u * 64u) & 16383u], 1u);"},
    Kernel{Operation::Barrier, "x.x = x.x * 0.5 + k.x; workgroupBarrier();"},
};

constexpr std::string_view kFrame = R"({}
@group(0) @binding(0) var<uniform> constants: array<vec4f, 16>;
@group(0) @binding(1) var<storage> inputs: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> outputs: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> counters: array<atomic<u32>>;
@group(0) @binding(4) var picture: texture_2d<f32>;
@group(0) @binding(5) var linear: sampler;
@group(0) @binding(6) var canvas: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(7) var nearest: sampler;
@group(0) @binding(8) var trilinear: sampler;
@group(0) @binding(9) var lessThan: sampler_comparison;
@group(0) @binding(10) var srgb: texture_2d<f32>;
@group(0) @binding(11) var shadow: texture_depth_2d;
var<workgroup> tile: array<vec4f, 64>;
@compute @workgroup_size({}) fn main(@builtin(global_invocation_id) position: vec3u) {{
  let id = position.x;
  let texel = vec2u(id & 255u, id >> 8u);
  let k = vec4f(texel.xyxy & vec4u(255u)) / 1024.0 + vec4f(0.3, 0.35, 0.4, 0.45);
  let divisor = texel.xyxy + vec4u(3u, 5u, 7u, 11u);
  var x = k;
  var y = k.xy;
  var n = divisor;
  {}
  for (var i = 0u; i < {}u + u32(constants[15].x); i++) {{
    let uv = k.xy + f32(i) * 0.01;
    x += uv.xyxy * 1e-9;
    {}
  }}
  outputs[id & 16383u] = x + y.xyxy + vec4f(n);
}}
)";

Microbenchmark makeBenchmark(const Kernel* kernel) {
  const auto tests = [&](Operation operation) { return kernel && kernel->operation == operation; };
  std::string body;
  // The cheapest operations need more repeats to stand out from the loop around them.
  const int repeats = !kernel ? 0
                      : tests(Operation::Arithmetic) || tests(Operation::Divide) || tests(Operation::Branch)
                          ? 4 * kRepeats
                          : kRepeats;
  for (int repeat = 0; repeat < repeats; ++repeat) body += fmt::format(fmt::runtime(kernel->statement), repeat);
  const char* setUp = tests(Operation::IndexedLocal)
                          ? "var table = array(k, k.yzwx, k.zwxy, k.wxyz, -k, k.xxyy, k.zzww, k.wwxx);"
                      : tests(Operation::WorkgroupAccess) ? "tile[id & 63u] = k;"
                                                          : "";
  Microbenchmark benchmark{.source = fmt::format(kFrame, tests(Operation::CrossLane) ? "enable subgroups;" : "",
                                                 kBenchmarkWorkgroupSize, setUp, kRounds, body)};
  if (kernel) benchmark.operation = kernel->operation;
  // Counted as any shader is, so that the weights make up for the counter's habits.
  const Module module(benchmark.source);
  const Sampling sampling{tests(Operation::NearestSample), tests(Operation::MipBlend), tests(Operation::SrgbDecode)};
  for (const Site& site : addCounting(module, module.entryPoints().at(0), {}).plan.sites) {
    benchmark.operations.add(operationsOf(site, [&](const Expr&) { return sampling; }),
                             site.counter == 0 ? 1 : kRounds);
  }
  return benchmark;
}

}  // namespace

std::vector<Microbenchmark> microbenchmarks(bool subgroups) {
  std::vector<Microbenchmark> benchmarks{makeBenchmark(nullptr)};
  for (const Kernel& kernel : kKernels) {
    if (subgroups || kernel.operation != Operation::CrossLane) benchmarks.push_back(makeBenchmark(&kernel));
  }
  return benchmarks;
}

}  // namespace framescope::wgsl
