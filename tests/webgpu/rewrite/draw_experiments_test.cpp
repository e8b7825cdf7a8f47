// The experiments that change how a draw runs, and any experiment made in only some draws.
#include <gmock/gmock.h>

#include "support/experiment_fixture.hpp"

namespace framescope::webgpu {
namespace {

class DrawExperiments : public test::ExperimentFixture {
 protected:
  ObjectId blendingPipeline() {
    return pipeline("glass", test::kPlainFragment, {{"blend", Dict{{"color", Dict{{"dstFactor", "one"}}}}}});
  }
  std::string changesOnlyIn(std::string_view name, EventId event) {
    return changesIn(changed({{std::string(name), {event}}}).stream);
  }
};

TEST_F(DrawExperiments, EveryViewportBecomesOnePixelAndKeepsItsDepths) {
  beginPass("main", image("colour"));
  const ObjectId paint = pipeline("paint");
  draw(paint);
  call(Op::setViewport, {2, 2, 4, 4, 0.25, 0.5});
  draw(paint);
  call(Op::end);
  EXPECT_EQ(outcome("viewport-1x1"), R"(
+ setViewport 0 0 1 1 0 1
~ setViewport 0 0 1 1 0.25 0.5
2 applies
3 applies)");
}

TEST_F(DrawExperiments, BlendOffChangesOnlyWhatBlends) {
  beginPass("main", image("colour"));
  draw(pipeline("wall"));
  draw(blendingPipeline());
  call(Op::end);
  EXPECT_EQ(outcome("blend-off"), R"(
~ glass blend=none
2 is skipped: does not blend
3 applies)");
}

TEST_F(DrawExperiments, AFlatShaderWritesOnesToEachOutput) {
  beginPass("main", image("colour"));
  draw(pipeline("paint", R"(
struct Out { @location(0) colour: vec4f, @location(2) id: u32 }
@fragment fn fs() -> Out { return Out(vec4f(0.5), 7); })"));
  draw(pipeline("shadow", "", {}, {{"fragment", Value()}}));
  call(Op::end);
  EXPECT_THAT(outcome("shader-flat"), testing::EndsWith("\n2 applies\n3 is skipped: has no fragment shader"));
  const Variant made = variant("shader-flat");
  EXPECT_FALSE(made.timed);
  EXPECT_THAT(fragmentSource(made.stream, 2), testing::HasSubstr("Out(vec4<f32>(1), u32(1));"));

  const Model model(made.stream);
  ShaderUses shaders(model);
  const wgsl::EntryPoint* entry = shaders.stage(model.pipeline(model.event(2)), Stage::Fragment).entry;
  ASSERT_TRUE(entry);
  EXPECT_NE(entry->function->name, "fs");
  ASSERT_EQ(entry->outputs.size(), 2U);
  EXPECT_EQ(entry->outputs[1].location, 2U);
}

TEST_F(DrawExperiments, AFlatCutOutIsTimedWithoutWritingDepthAndThenRunsUnchanged) {
  const Dict depth{{"format", "depth32float"}, {"depthWriteEnabled", true}, {"depthCompare", "less"}};
  const char* cutOut = "@fragment fn fs() -> @location(0) vec4f { discard; return vec4f(); }";
  pass("main", image("colour"), pipeline("leaves", cutOut, {}, {{"depthStencil", depth}}));
  const CallStream timed = variant("shader-flat").timed.value_or(CallStream{});
  EXPECT_THAT(changesIn(timed), testing::HasSubstr("depthWriteEnabled=false stencilWriteMask=0"));
  EXPECT_THAT(changesIn(timed), testing::EndsWith("\n+ setPipeline new2\n+ setPipeline leaves\n+ draw 3"));
  EXPECT_THAT(test::outline(timed.frame), testing::HasSubstr("setPipeline draw#2 setPipeline draw end"));
}

TEST_F(DrawExperiments, OneDrawGetsATwinOfAPipelineThatItShares) {
  beginPass("main", image("colour"));
  use(blendingPipeline());
  for (int count = 0; count < 3; ++count) call(Op::draw, {3});
  call(Op::end);
  EXPECT_EQ(changesOnlyIn("blend-off", 3), R"(
+ new1 like glass blend=none
+ setPipeline new1
+ setPipeline glass)");
  const CallStream only = changed({{"blend-off", {3}}}).stream;
  EXPECT_THAT(test::outline(only.frame), testing::HasSubstr("draw#2 setPipeline draw#3 setPipeline draw#4"));
}

TEST_F(DrawExperiments, OneDrawGetsATwinOfTheGroupThatHoldsAChangedSampler) {
  const Array resources{image("grass").view, make(Op::createSampler, {{"label", "sharp"}})};
  pass("main", image("colour"), pipeline("paint", test::kSamplingFragment), resources);
  EXPECT_EQ(changesOnlyIn("filter-trilinear", 2), R"(
+ new1 like sharp minFilter=linear magFilter=linear mipmapFilter=linear maxAnisotropy=1
+ new2 like bound resource=new1
+ setPipeline paint
+ setBindGroup 0 new2
+ setPipeline paint
+ setBindGroup 0 bound)");
}

TEST_F(DrawExperiments, OneDrawChangesOnlyItsOwnTarget) {
  const ObjectId paint = pipeline("paint");
  pass("first", image("left"), paint);
  pass("second", image("right"), paint);
  EXPECT_EQ(changesOnlyIn("resolution-half", 4), "\n~ right size=[4 4 1]");
  EXPECT_EQ(changesIn(variant("resolution-half").stream), "\n~ left size=[4 4 1]\n~ right size=[4 4 1]");
}

}  // namespace
}  // namespace framescope::webgpu
