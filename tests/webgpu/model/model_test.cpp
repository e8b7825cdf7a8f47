#include "webgpu/model/model.hpp"

#include <gtest/gtest.h>

#include "base/error.hpp"
#include "support/stream_builder.hpp"
#include "webgpu/model/access.hpp"

namespace framescope::webgpu {
namespace {

using test::outline;
using test::StreamBuilder;

TEST(Flatten, InlinesBundlesAndNumbersEventsInOrder) {
  StreamBuilder b;
  b.call(Op::createRenderBundleEncoder);
  b.call(Op::draw, {3});
  const ObjectId bundle = b.finish();
  b.call(Op::createCommandEncoder);
  b.call(Op::beginRenderPass, {Dict{{"label", "main"}}});
  b.call(Op::pushDebugGroup, {"trees"});
  b.call(Op::executeBundles, {Value(Array{bundle, bundle})});
  b.call(Op::popDebugGroup);
  b.call(Op::end);
  b.submit();
  b.call(Op::createCommandEncoder);
  const CallStream flat = b.flat();
  EXPECT_EQ(outline(flat.frame),
            "createCommandEncoder beginRenderPass#1 pushDebugGroup#2 draw#3 draw#4 popDebugGroup end finish submit");
  const Model model(flat);
  EXPECT_EQ(model.pathOf(model.event(4)), (std::vector<std::string>{"main", "trees"}));
  EXPECT_EQ(model.event(4).pass, 1U);
  EXPECT_EQ(model.event(1).end, 6U);
  EXPECT_THROW(model.event(5), Error);
}

TEST(Trim, KeepsOnlyWhatTheFrameNeeds) {
  StreamBuilder b;
  const ObjectId used = b.buffer(4, 0), unused = b.buffer(4, 0);
  for (const ObjectId id : {used, unused}) b.stream.setup.push_back({Op::contents, id});
  const ObjectId group = b.group(b.make(Op::createComputePipeline), used);
  b.call(Op::setBindGroup, {0, group});
  b.call(Op::endFrame);
  EXPECT_EQ(outline(trim(b.flat()).setup),
            "createBuffer contents createComputePipeline getBindGroupLayout createBindGroup");
}

TEST(Model, GivesTheBindingsInForceWithDynamicOffsetsInBindingOrder) {
  StreamBuilder b;
  const ObjectId buffer = b.buffer(2048, buffer_usage::kStorage);
  const auto declared = [](int binding, const char* type) {
    return Dict{{"binding", binding}, {"buffer", Dict{{"type", type}, {"hasDynamicOffset", true}}}};
  };
  const auto bound = [&](int binding, int offset) {
    return Dict{{"binding", binding}, {"resource", Dict{{"buffer", buffer}, {"offset", offset}, {"size", 16}}}};
  };
  const ObjectId layout =
      b.make(Op::createBindGroupLayout, {{"entries", Array{declared(5, "storage"), declared(2, "read-only-storage")}}});
  const ObjectId group =
      b.make(Op::createBindGroup, {{"layout", layout}, {"entries", Array{bound(5, 256), bound(2, 0)}}});
  const ObjectId pipelineLayout = b.make(Op::createPipelineLayout, {{"bindGroupLayouts", Array{layout}}});
  b.call(Op::createCommandEncoder);
  b.call(Op::beginComputePass);
  b.call(Op::setPipeline, {b.make(Op::createComputePipeline, {{"layout", pipelineLayout}})});
  b.call(Op::setBindGroup, {0, group, Array{0, 0}});
  b.call(Op::setBindGroup, {1, group, Array{0, 0}});
  b.call(Op::setBindGroup, {0, group, Array{512, 1024}});
  b.call(Op::dispatchWorkgroups, {4, 2});
  b.call(Op::end);
  b.submit();
  const CallStream flat = b.flat();
  const Model model(flat);
  const std::vector<Binding> bindings = model.bindings(model.event(2));
  ASSERT_EQ(bindings.size(), 2U);
  EXPECT_EQ(std::tuple(bindings[0].binding, bindings[0].offset, bindings[0].mayWrite), std::tuple(2, 512, false));
  EXPECT_EQ(std::tuple(bindings[1].binding, bindings[1].offset, bindings[1].mayWrite), std::tuple(5, 1280, true));
  EXPECT_EQ(model.detailOf(model.event(2)), "4x2x1 workgroups");
}

TEST(Model, FindsAnExplicitLayoutThatWasAskedOfThePipeline) {
  StreamBuilder b;
  const Dict entry{{"binding", 0}, {"buffer", Dict{{"hasDynamicOffset", true}}}};
  const ObjectId layout = b.make(Op::createBindGroupLayout, {{"entries", Array{entry}}});
  const ObjectId whole = b.make(Op::createPipelineLayout, {{"bindGroupLayouts", Array{layout}}});
  const ObjectId group = b.group(b.make(Op::createComputePipeline, {{"layout", whole}}), b.buffer(512, 0));
  const CallStream flat = b.flat();
  EXPECT_EQ(Model(flat).bindings(Call{Op::setBindGroup, {}, {0, group, Array{256}}}).at(0).offset, 256U);
  EXPECT_TRUE(test::callsOf(flat.setup, Op::getBindGroupLayout).empty());
}

TEST(ResourcesUsed, TellsAClearedAttachmentFromALoadedOne) {
  StreamBuilder b;
  const ObjectId cleared = b.texture("rgba8unorm"), loaded = b.texture("rgba8unorm");
  b.call(Op::createCommandEncoder);
  b.call(Op::beginRenderPass, {Dict{{"colorAttachments", Array{Dict{{"view", cleared}, {"loadOp", "clear"}}, Value(),
                                                               Dict{{"view", loaded}, {"loadOp", "load"}}}}}});
  b.call(Op::end);
  b.submit();
  const CallStream flat = b.flat();
  auto used = resourcesUsed(Model(flat));
  EXPECT_TRUE(used[cleared].written && used[cleared].replacedFirst && !used[cleared].read);
  EXPECT_TRUE(used[loaded].written && !used[loaded].replacedFirst && used[loaded].read);
}

TEST(Model, RefusesAStreamThatEndsWhatItNeverBegan) {
  const CallStream stream{{}, {{Op::end}}};
  EXPECT_THROW(Model{stream}, Error);
}

}  // namespace
}  // namespace framescope::webgpu
