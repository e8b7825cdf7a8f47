#include "frame/replay/calibration.hpp"

#include <random>

#include "shader/glsl/profile/microbenchmarks.hpp"
#include "webgl/model/flatten.hpp"
#include "webgl/replay/backend.hpp"
#include "webgl/replay/timed_replay.hpp"
#include "webgl/rewrite/images.hpp"

namespace framescope::webgl {
namespace {

/// A group is a square of pixels, and the target has so many of them in a row.
constexpr uint32_t kGroupSide = 8, kGroupsInRow = 256;

constexpr const char* kCoveringShader = R"(#version 300 es
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0); })";

State emptyContext() {
  const ObjectId context{1};
  const Dict descriptor{{"version", 2},         {"attributes", Dict{{"antialias", false}}},
                        {"width", 1},           {"height", 1},
                        {"colorSpace", "srgb"}, {"extensions", Array{}}};
  return flatten({{{Op::glCreateContext, {}, {descriptor}, context},
                   {Op::glCreateCanvasImage, context, {Dict{{"colour", true}}}, ObjectId{2}},
                   {Op::glCreateCanvasImage, context, {Dict{{"colour", false}}}, ObjectId{3}}}})
      .start;
}

/// Noise, since a GPU may not read a cleared texture's memory at all.
void bindNoise(Writer& out, Enum format, Enum minFilter) {
  const Extent size{glsl::kBenchmarkTextureSize, glsl::kBenchmarkTextureSize};
  Surface texture{.target = GL_TEXTURE_2D, .fixedLevels = 2};
  texture.setLevels({size, formatOf(format)}, 0, 2);
  texture.parameters = {{GL_TEXTURE_MIN_FILTER, minFilter},
                        {GL_TEXTURE_MAG_FILTER, minFilter == GL_NEAREST ? GL_NEAREST : GL_LINEAR}};
  Bytes texels(size_t{4} * size.width * size.height);
  std::ranges::generate(texels,
                        [random = std::minstd_rand()]() mutable { return static_cast<uint8_t>(random() >> 8); });
  if (formatOf(format)->depth) {
    texture.parameters[GL_TEXTURE_COMPARE_MODE] = GL_COMPARE_REF_TO_TEXTURE;
  } else {
    texture.contents = {{Op::contents,
                         ObjectId{out.state().lastId + 1},
                         {wholeRegion(texture, 0, 0).toValue(), Blob(std::move(texels))}}};
  }
  out.gl(Op::glBindTexture, {GL_TEXTURE_2D, out.define(&State::surfaces, std::move(texture))});
}

/// One pass for each benchmark, as the event with its number from 1.
Scene benchmarkScene(const std::vector<shader::Microbenchmark>& benchmarks, const std::vector<uint32_t>& groups) {
  Writer out(emptyContext());
  out.context = out.state().contexts.begin()->first;
  const std::pair<Enum, Enum> kTextures[] = {{GL_RGBA8, GL_LINEAR},
                                             {GL_RGBA8, GL_NEAREST},
                                             {GL_RGBA8, GL_LINEAR_MIPMAP_LINEAR},
                                             {GL_SRGB8_ALPHA8, GL_LINEAR},
                                             {GL_DEPTH_COMPONENT16, GL_LINEAR}};
  for (uint32_t unit = 0; unit < std::size(kTextures); ++unit) {
    out.gl(Op::glActiveTexture, {GL_TEXTURE0 + unit});
    bindNoise(out, kTextures[unit].first, kTextures[unit].second);
  }
  std::vector<ObjectId> programs;
  for (const shader::Microbenchmark& benchmark : benchmarks) {
    const Dict descriptor{
        {"vertex", kCoveringShader}, {"fragment", benchmark.source}, {"attributes", Array{}}, {"varyings", Array{}}};
    out.gl(Op::glUseProgram,
           {programs.emplace_back(out.define(&State::programs, Program::from(out.context, descriptor)))});
    for (uint32_t unit = 0; unit < glsl::kBenchmarkSamplers.size(); ++unit)
      out.gl(Op::glUniform1i, {glsl::kBenchmarkSamplers[unit], unit});
  }
  const Extent size{kGroupSide * kGroupsInRow, kGroupSide * (std::ranges::max(groups) / kGroupsInRow + 1)};
  const ObjectId target = out.define(
      &State::surfaces, Surface{.target = GL_RENDERBUFFER, .levels = {{{0, 0}, {size, formatOf(GL_RGBA8)}}}});
  out.gl(Op::glBindFramebuffer,
         {GL_FRAMEBUFFER,
          out.define(&State::framebuffers, Framebuffer{.attachments = {{GL_COLOR_ATTACHMENT0, {target}}}})});
  const auto cover = [&](uint32_t row, uint32_t across, uint32_t rows) {
    out.gl(Op::glViewport, {0, kGroupSide * row, kGroupSide * across, kGroupSide * rows});
    if (across * rows > 0) out.gl(Op::glDrawArrays, {GL_TRIANGLES, 0, 3});
  };
  // A driver puts a clear off until the next draw.
  out.gl(Op::glClear, {GL_COLOR_BUFFER_BIT});
  cover(0, 1, 1);
  for (uint32_t index = 0; index < programs.size(); ++index) {
    out.gl(Op::glUseProgram, {programs[index]});
    out.add({.op = Op::glBeginPass, .self = out.context, .event = index + 1});
    cover(0, kGroupsInRow, groups[index] / kGroupsInRow);
    cover(groups[index] / kGroupsInRow, groups[index] % kGroupsInRow, 1);
    out.gl(Op::glEndPass);
  }
  return out.take();
}

}  // namespace

Calibration Backend::calibrate(bool fresh, Progress& progress) {
  if (!adapter().hasFeature("EXT_disjoint_timer_query_webgl2")) return {shader::typicalWeights()};
  const std::vector<shader::Microbenchmark> benchmarks = glsl::microbenchmarks();
  const auto prepareGroups = [&](const std::vector<uint32_t>& groups) {
    return prepareAs({Stamping::Passes}, session_, benchmarkScene(benchmarks, groups));
  };
  return calibrateWith({benchmarks, prepareGroups, kGroupSide * kGroupSide, kGroupsInRow * kGroupsInRow - 1}, adapter(),
                       browserVersion_, fresh, progress);
}

}  // namespace framescope::webgl
