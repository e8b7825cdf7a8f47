#include "webgpu/rewrite/count_shader.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/stream_builder.hpp"

namespace framescope::webgpu {
namespace {

using test::callsOf;

/// One draw with a depth test, whose shader has ten counters.
class CountingADraw : public testing::Test {
 protected:
  static CallStream drawing(const std::string& source) {
    test::StreamBuilder page;
    const ObjectId module = page.make(Op::createShaderModule, {{"code", source}});
    const ObjectId pipeline = page.make(
        Op::createRenderPipeline, {{"layout", "auto"},
                                   {"vertex", Dict{{"module", module}}},
                                   {"fragment", Dict{{"module", module}}},
                                   {"depthStencil", Dict{{"depthCompare", "less"}, {"depthWriteEnabled", true}}}});
    const Dict depth{{"view", page.texture("depth32float")}, {"depthLoadOp", "clear"}, {"depthStoreOp", "discard"}};
    page.call(Op::createCommandEncoder);
    page.call(Op::beginRenderPass, {Dict{{"colorAttachments", Array{}}, {"depthStencilAttachment", depth}}});
    page.call(Op::setPipeline, {pipeline});
    page.call(Op::setBindGroup, {0, page.group(pipeline, page.buffer(16, buffer_usage::kUniform))});
    page.call(Op::draw, {3});
    page.call(Op::end);
    page.submit();
    return page.flat();
  }

  CountingStream count(Stage stage, CountingSupport support) const {
    const Event& event = model_.event(2);
    const std::vector<uint32_t> bindings = freeBindings(model_, event, 2);
    return countShader(Rerun(model_, event), shadersOf(model_, event),
                       {model_, event, module_, *module_.findEntryPoint(stage), support, bindings, {3, 1, 0, 0}});
  }

  static std::vector<uint32_t> lastGroupsBindings(const CallStream& stream) {
    const Call group = callsOf(stream.setup, Op::createBindGroup).back();
    std::vector<uint32_t> bindings;
    for (const Value& entry : group.arg(0)["entries"].elements()) bindings.push_back(entry["binding"].u32());
    return bindings;
  }

  const wgsl::Module module_{R"(@group(0) @binding(0) var<uniform> a: i32;
    @vertex fn v() -> @builtin(position) vec4f { return vec4f(); }
    @fragment fn f() { if a == 1 {} if a == 2 {} if a == 3 {} if a == 4 {} if a == 5 {} if a == 6 {} if a == 7 {}
                       if a == 8 {} if a == 9 {} })"};
  const CallStream stream_ = drawing(std::string(module_.source()));
  const Model model_{stream_};
};

TEST_F(CountingADraw, BlendsOneWindowOfCountersAtATimeFromTheSameDepth) {
  const CountingStream counting = count(Stage::Fragment, {.floatBlending = true, .floatTargets = 1});
  EXPECT_EQ(counting.coverage, Coverage::PassingFragments);
  EXPECT_EQ(callsOf(counting.stream.frame, Op::draw).size(), 3U);
  const std::vector<Call> copies = callsOf(counting.stream.frame, Op::copyTextureToTexture);
  ASSERT_EQ(copies.size(), 3U);
  EXPECT_EQ(copies[1].arg(0), copies[0].arg(1));
  EXPECT_EQ(copies[2].arg(1), copies[0].arg(0));
  const std::vector<Call> passes = callsOf(counting.stream.frame, Op::beginRenderPass);
  EXPECT_EQ(passes[0].arg(0)["depthStencilAttachment"]["depthStoreOp"], "store");
  EXPECT_EQ(passes[1].arg(0)["depthStencilAttachment"]["depthLoadOp"], "load");
}

TEST_F(CountingADraw, FallsBackToAtomicsAtAFreeBinding) {
  const CountingStream counting = count(Stage::Fragment, {});
  EXPECT_EQ(counting.coverage, Coverage::NoFloatBlending);
  EXPECT_EQ(callsOf(counting.stream.frame, Op::draw).size(), 1U);
  EXPECT_THAT(lastGroupsBindings(counting.stream), testing::ElementsAre(0, 1));
}

TEST_F(CountingADraw, RunsVerticesAsComputeWithoutTheFragmentStagesBindings) {
  const CountingStream counting = count(Stage::Vertex, {});
  EXPECT_THAT(callsOf(counting.stream.frame, Op::draw), testing::IsEmpty());
  EXPECT_EQ(callsOf(counting.stream.frame, Op::dispatchWorkgroups).size(), 1U);
  EXPECT_THAT(lastGroupsBindings(counting.stream), testing::ElementsAre(1, 2));
}

TEST(DecodeCounts, JoinsWordsAndTellsOfRounding) {
  const CountingStream counting{.shader = {.plan = {.counterCount = 2}}, .coverage = Coverage::PassingSamples};
  const std::vector<uint32_t> words{24, 0, 0, 12, 0, 1};
  const Counts counts = decodeCounts(counting, bytesOf(words));
  EXPECT_THAT(counts.slots, testing::ElementsAre(2, uint64_t{1} << 32));
  EXPECT_TRUE(counts.rounded);
}

}  // namespace
}  // namespace framescope::webgpu
