// The defaults that are expected here are those of the WebGPU specification.
#include <gtest/gtest.h>

#include "base/error.hpp"
#include "webgpu/model/descriptor_edits.hpp"

namespace framescope::webgpu {
namespace {

TEST(Descriptors, WhatIsAbsentGivesTheDefaultsAtAnyDepth) {
  const Value empty = Dict{};
  const gpu::Pipeline pipeline(empty);
  EXPECT_TRUE(pipeline);
  EXPECT_FALSE(pipeline.primitive());
  EXPECT_EQ(pipeline.primitive().topology().text(), "triangle-list");
  EXPECT_EQ(pipeline.multisample().count(), 1U);
  EXPECT_EQ(pipeline.depthStencil().stencilWriteMask(), 0xFFFFFFFFU);
  EXPECT_EQ(pipeline.fragment().targets()[3].blend().color().dstFactor().text(), "zero");
  EXPECT_EQ(gpu::Sampler(empty).lodMaxClamp(), 32);
}

TEST(Descriptors, AMemberWithNoDefaultTakesItsCallers) {
  const Value whole = Dict{{"offset", 4}}, part = Dict{{"size", 8}};
  EXPECT_EQ(gpu::BufferBinding(whole).size(60), 60U);
  EXPECT_FALSE(gpu::BufferBinding(whole).hasSize());
  EXPECT_EQ(gpu::BufferBinding(part).size(60), 8U);
}

TEST(Descriptors, ANewerValuePassesThroughAndAWrongTypeIsDamage) {
  const Value state = Dict{{"cullMode", "both"}, {"topology", 3}};
  EXPECT_EQ(gpu::PrimitiveState(state).cullMode().text(), "both");
  EXPECT_THROW(gpu::PrimitiveState(state).topology(), Error);
}

TEST(Descriptors, ACallsArgumentsGoByTheirNames) {
  const Call call{
      Op::copyTextureToBuffer, {}, {Dict{{"texture", ObjectId{1}}}, Dict{{"buffer", ObjectId{2}}}, Dict{{"width", 5}}}};
  const gpu::CopyTextureToBuffer copy{call};
  EXPECT_EQ(copy.source().texture().id, ObjectId{1});
  EXPECT_EQ(copy.destination().buffer().id, ObjectId{2});
  EXPECT_EQ(copy.copySize(), (Extent{5, 1, 1}));
}

TEST(Descriptors, ANewOneHoldsOnlyWhatWasGiven) {
  const Value made = gpu::RenderPipeline::New{.layout = "auto", .fragment = {.targets = {{.writeMask = 0}, {}}}};
  const Array targets{Dict{{"writeMask", 0}}, Value()};
  EXPECT_EQ(made, Value(Dict{{"layout", "auto"}, {"fragment", Dict{{"targets", targets}}}}));
  EXPECT_EQ(gpu::RenderPipeline::New::kOp, Op::createRenderPipeline);
}

TEST(Descriptors, EditingACopyLeavesItsOriginalAndUnknownMembers) {
  const Value original = Dict{{"newer", 1}, {"multisample", Dict{{"count", 4}}}};
  gpu::Pipeline::Copy first = gpu::Pipeline(original);
  first.eraseMultisample();
  gpu::Pipeline::Copy second = first;
  second.editPrimitive().setCullMode("back");
  EXPECT_EQ(gpu::Pipeline(original).multisample().count(), 4U);
  EXPECT_EQ(first.value(), Value(Dict{{"newer", 1}}));
  EXPECT_EQ(second.value(), Value(Dict{{"newer", 1}, {"primitive", Dict{{"cullMode", "back"}}}}));
}

}  // namespace
}  // namespace framescope::webgpu
