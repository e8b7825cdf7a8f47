#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "shader/wgsl/profile/microbenchmarks.hpp"
#include "shader/wgsl/profile/stage_profile.hpp"

namespace framescope::wgsl {
namespace {

using testing::ElementsAre;

class Costs : public testing::Test {
 protected:
  const LineProfile& line(uint32_t number) const {
    return *std::ranges::find(costs_.lines, number, &LineProfile::line);
  }

  static OperationMix weights() {
    OperationMix mix;
    mix[Operation::Trigonometric] = 10;
    mix[Operation::TextureSample] = 100;
    mix[Operation::MipBlend] = 50;
    return mix;
  }

  const Module module_{R"(@group(0) @binding(0) var t: texture_2d<f32>; @group(0) @binding(1) var s: sampler;
fn wave(x: vec2f) -> vec2f {
  return sin(x) * cos(1.0);
}
@fragment fn main(@location(0) uv: vec2f, @location(1) m: f32) -> @location(0) vec4f {
  let a = textureSample(t, s, uv).xy;
  let unused = sin(uv);
  var b = wave(a);
  if m > 0 {
    b = textureSampleLevel(t, s, wave(b), 0).xy;
  }
  return b.xyxy;
})"};
  const EntryPoint& entry_ = module_.entryPoints().at(0);
  const CountingShader shader_ = addCounting(module_, entry_, {.waves = true});
  // 40 lanes in 10 waves of 4. Of them, 10 lanes in 5 waves take the branch.
  const std::vector<uint64_t> slots_{40, 10, 10, 5, 40};
  const CostModel model_{module_, entry_,    shader_,
                         slots_,  weights(), {{{0, 0}, {.blendsMips = true}}, {{0, 1}, {.blendsMips = true}}}};
  const StageCosts costs_ = model_.costs();
};

TEST_F(Costs, AreWavesTimesWeights) {
  EXPECT_EQ(line(6).cost.texture, 40 * 150);
  EXPECT_EQ(line(10).cost.texture, 10 * 100);
  EXPECT_EQ(line(10).cost.idleLanes, 10 * 100);
  EXPECT_EQ(costs_.activeLanes(line(10).executions), 0.5);
  EXPECT_EQ(line(3).executions.lanes, 50U);
  EXPECT_EQ(line(3).cost.total(), (40 + 20) * 2 * 10);
  EXPECT_EQ(costs_.cost.total(), 6000 + 2000 + 1200);
  EXPECT_EQ(costs_.hottestLines(1).at(0)->line, 6U);
}

TEST_F(Costs, LeaveOutWorkThatReachesNoOutput) {
  EXPECT_EQ(line(7).executions.lanes, 40U);
  EXPECT_EQ(line(7).cost.total(), 0);
}

TEST_F(Costs, SplitByCallStack) {
  ASSERT_EQ(costs_.stacks.size(), 3U);
  EXPECT_EQ(std::tuple(costs_.stacks[1].line, costs_.stacks[1].calls, costs_.stacks[1].cost.total()),
            std::tuple(8U, 40U, 800.0));
  EXPECT_EQ(std::tuple(costs_.stacks[2].line, costs_.stacks[2].calls, costs_.stacks[2].cost.total()),
            std::tuple(10U, 10U, 400.0));
  EXPECT_EQ(costs_.functions.at(0).calleeCost, 1200);
  EXPECT_EQ(line(10).calleeCost, 400);
}

TEST_F(Costs, NameTheFetchesThatALineWaitsOn) {
  const FetchReference first{6, "textureSample(t, s, uv)"};
  EXPECT_THAT(line(8).waitsOn, ElementsAre(first));
  EXPECT_THAT(line(10).waitsOn, ElementsAre(FetchReference{10, "textureSampleLevel(t, s, wave(b), 0)"}, first));
}

TEST_F(Costs, TopRegionsIncludeTheirCalls) {
  std::vector<double> found;
  for (const Region& region : model_.topRegions(5)) found.push_back(region.cost);
  EXPECT_THAT(found, ElementsAre(6000, 2400, 800));
}

TEST(Blocks, ThatOpenWithABlockAreCountedToo) {
  const Module module("var<private> a: i32; @fragment fn f() { { a++; } a++; }");
  const EntryPoint& entry = module.entryPoints().at(0);
  const std::vector<uint64_t> slots{7};
  const StageCosts costs = CostModel(module, entry, addCounting(module, entry, {}), slots, {}).costs();
  ASSERT_EQ(costs.blocks.size(), 2U);
  for (const BlockProfile& block : costs.blocks) EXPECT_EQ(block.executions.lanes, 7U);
}

TEST(Microbenchmarks, RecoverPlantedWeights) {
  const std::vector<Microbenchmark> benchmarks = microbenchmarks(true);
  const OperationMix planted = typicalWeights();
  std::vector<double> nanoseconds;
  nanoseconds.reserve(benchmarks.size());
  for (const Microbenchmark& benchmark : benchmarks) nanoseconds.push_back(500 + benchmark.operations.dot(planted));
  const OperationMix solved = solveWeights(benchmarks, nanoseconds);
  for (size_t i = 0; i < kOperationCount; ++i) {
    EXPECT_GT(planted.values[i], 0);
    EXPECT_NEAR(solved.values[i], planted.values[i], 0.01 * planted.values[i])
        << operationName(static_cast<Operation>(i));
  }
}

}  // namespace
}  // namespace framescope::wgsl
