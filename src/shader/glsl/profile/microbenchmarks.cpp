#include "shader/glsl/profile/microbenchmarks.hpp"

#include "shader/glsl/profile/operations.hpp"

namespace framescope::glsl {
namespace {

constexpr int kBenchmarkRounds = 16;

/// Each is repeated in the loop, with its number for each {0}. What comes earlier is subtracted from what comes later.
constexpr std::pair<Operation, std::string_view> kStatements[] = {
    {Operation::Arithmetic, "y = y * y.yx * 0.25 + k.xy;"},
    {Operation::IntegerDivide, "n = (n + 0x7000000u) / divisor;"},
    {Operation::Divide, "y = k.xy / (y + 1.0);"},
    {Operation::SquareRoot, "y = sqrt(y + k.xy);"},
    {Operation::Trigonometric, "y = sin(y + k.xy);"},
    {Operation::InverseTrigonometric, "y = atan(y + k.xy);"},
    {Operation::Exponential, "y = log2(exp2(y) + k.xy);"},
    {Operation::UniformLoad, "x = x * constants[{0}] + k;"},
    {Operation::IndexedLocal, "x = x * table[(texel.x + i + {0}) & 7] + k;"},
    {Operation::StorageLoad, "x = x * constants[(i + {0}) & 15] + k;"},
    {Operation::Branch, "if (i + {0} < texel.x + 99) {{ y = y * y.yx * 0.25 + k.xy; }}"},
    {Operation::TextureSample, "x += textureLod(bilinear, uv + 0.00{0}, 0.0);"},
    {Operation::NearestSample, "x += textureLod(nearest, uv + 0.00{0}, 0.0);"},
    {Operation::CompareSample, "x.x += textureLod(shadow, vec3(uv + 0.00{0}, k.x), 0.0);"},
    {Operation::MipBlend, "x += textureLod(trilinear, uv + 0.00{0}, 0.5);"},
    {Operation::SrgbDecode, "x += textureLod(srgb, uv + 0.00{0}, 0.0);"},
    {Operation::TextureLoad, "x += texelFetch(nearest, (texel + ivec2(i, {0})) & 255, 0);"}};

constexpr std::string_view kBenchmarkFrame = R"(#version 300 es
precision highp float;
precision highp int;
uniform vec4 constants[16];
uniform sampler2D bilinear, nearest, trilinear, srgb;
uniform highp sampler2DShadow shadow;
out vec4 colour;
void main() {{
  ivec2 texel = ivec2(gl_FragCoord.xy) & 255;
  vec4 k = vec4(texel.xyxy) / 1024.0 + vec4(0.3, 0.35, 0.4, 0.45);
  uvec4 divisor = uvec4(texel.xyxy) + uvec4(3u, 5u, 7u, 11u), n = divisor;
  vec4 x = k;
  vec2 y = k.xy;
  {}
  for (int i = 0; i < {} + int(constants[15].x); i++) {{
    vec2 uv = k.xy + float(i) * 0.01;
    x += uv.xyxy * 1e-9;
    {}
  }}
  colour = x + y.xyxy + vec4(n);
}}
)";

Microbenchmark benchmarkOf(std::optional<Operation> operation, std::string_view statement) {
  // The cheapest operations need more repeats to stand out from the loop around them.
  const bool isCheap =
      operation == Operation::Arithmetic || operation == Operation::Divide || operation == Operation::Branch;
  std::string body;
  for (int repeat = 0; repeat < (isCheap ? 32 : 8); ++repeat) body += fmt::format(fmt::runtime(statement), repeat);
  const char* table = operation == Operation::IndexedLocal
                          ? "vec4 table[8] = vec4[](k, k.yzwx, k.zwxy, k.wxyz, -k, k.xxyy, k.zzww, k.wwxx);"
                          : "";
  Microbenchmark benchmark{operation, fmt::format(kBenchmarkFrame, table, kBenchmarkRounds, body)};

  // Counted as any shader is, so that the weights make up for the counter's habits.
  const Module module(benchmark.source, Stage::Fragment);
  const CountingPlan plan = addCounting(module, 1).plan;
  const BoundSampling bound{
      {"nearest", {.nearest = true}}, {"trilinear", {.blendsMips = true}}, {"srgb", {.srgb = true}}};
  for (const Site& site : plan.sites)
    benchmark.operations.add(workOf(site, plan, bound).operations, site.counters.back() == 0 ? 1 : kBenchmarkRounds);
  return benchmark;
}

}  // namespace

std::vector<Microbenchmark> microbenchmarks() {
  std::vector<Microbenchmark> benchmarks{benchmarkOf(std::nullopt, "")};
  for (const auto& [operation, statement] : kStatements) benchmarks.push_back(benchmarkOf(operation, statement));
  return benchmarks;
}

}  // namespace framescope::glsl
