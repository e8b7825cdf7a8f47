// The experiments that change render targets. docs/analysis.md says what each changes and skips.
// They copy the pipelines that they change, which a pass that is left alone may use too.
#include <gmock/gmock.h>

#include "support/experiment_fixture.hpp"

namespace framescope::webgpu {
namespace {

class TargetExperiments : public test::ExperimentFixture {
 protected:
  ObjectId multisampledPipeline() {
    return pipeline("paint", test::kPlainFragment, {}, {{"multisample", Dict{{"count", 4}}}});
  }
};

TEST_F(TargetExperiments, HalfResolutionHalvesTheTargetAndItsRectangles) {
  beginPass("main", image("colour"));
  call(Op::setViewport, {1, 2, 5, 6, 0, 1});
  call(Op::setScissorRect, {1, 2, 5, 6});
  draw(pipeline("paint"));
  call(Op::end);
  // A scissor's edges are whole pixels: 1 to 6 becomes 0 to 3.
  EXPECT_EQ(outcome("resolution-half"), R"(
~ colour size=[4 4 1]
~ setViewport 0.5 1 2.5 3 0 1
~ setScissorRect 0 1 3 3
2 applies: 'colour')");
}

TEST_F(TargetExperiments, HalfResolutionLeavesATargetThatKeepsItsContentsOrIsOnePixel) {
  const Image trail = image("trail");
  fill(trail, {1, 2, 3, 4});
  const ObjectId paint = pipeline("paint");
  pass("fade", trail, paint, {}, {{"loadOp", "load"}});
  pass("average", image("mean", {{"size", Array{1, 1}}}), paint);
  EXPECT_EQ(outcome("resolution-half"), R"(
2 is skipped: 'trail' keeps contents from before the frame
4 is skipped: 'mean' is a single pixel)");
}

TEST_F(TargetExperiments, HalfResolutionHalvesWhatATargetIsCopiedTo) {
  const Image colour = image("colour"), history = image("history");
  pass("main", colour, pipeline("paint"));
  call(Op::copyTextureToTexture, {Dict{{"texture", colour.texture}}, Dict{{"texture", history.texture}}, Array{8, 8}});
  EXPECT_EQ(outcome("resolution-half"), R"(
~ colour size=[4 4 1]
~ history size=[4 4 1]
~ copyTextureToTexture#3 {texture=colour} {texture=history} [4 4 1]
2 applies: 'colour')");
}

TEST_F(TargetExperiments, MsaaOffDrawsStraightIntoWhatWasResolvedTo) {
  const Image samples = image("samples", {{"sampleCount", 4}}), colour = image("colour");
  pass("main", samples, multisampledPipeline(), {}, {{"resolveTarget", colour.view}, {"storeOp", "discard"}});
  pass("hud", image("overlay"), pipeline("text"));
  EXPECT_EQ(outcome("msaa-off"), R"(
~ samples sampleCount=1
+ new1 like paint multisample=none
~ main view=colour-view storeOp=store resolveTarget=none
~ setPipeline new1
2 applies: 'colour'
4 is skipped: is not multisampled)");
}

TEST_F(TargetExperiments, MsaaOffCopiesWherePassesBuildOnEachOther) {
  const Image samples = image("samples", {{"sampleCount", 4}}), colour = image("colour");
  const ObjectId paint = multisampledPipeline();
  pass("opaque", samples, paint);
  pass("glass", samples, paint, {}, {{"loadOp", "load"}, {"resolveTarget", colour.view}});
  EXPECT_EQ(outcome("msaa-off"), R"(
~ samples sampleCount=1
+ new1 like paint multisample=none
~ setPipeline new1
~ glass resolveTarget=none
~ setPipeline new1
+ copyTextureToTexture {texture=samples} {texture=colour mipLevel=0 origin=[0 0 0]} [8 8 1]
2 applies: 'samples'
4 applies: 'colour')");
}

TEST_F(TargetExperiments, Msaa4xResolvesAStandInIntoTheTarget) {
  pass("main", image("colour"), pipeline("paint"));
  pass("pick", image("ids", {{"format", "r32uint"}}), pipeline("number"));
  EXPECT_EQ(outcome("msaa-4x"), R"(
+ new1 createTexture {size=[8 8 1] sampleCount=4 format=rgba8unorm usage=16 viewFormats=[]}
+ new2 new1.createView {format=rgba8unorm}
+ new3 like paint multisample={count=4}
~ main view=new2 storeOp=discard resolveTarget=colour-view
~ setPipeline new3
2 applies: 'colour'
4 is skipped: 'ids' is r32uint, which cannot be resolved)");
}

TEST_F(TargetExperiments, Msaa4xLeavesAPassWhoseDepthIsReadLater) {
  const Image depth = image("depth", {{"format", "depth32float"}});
  const Dict attachment{{"view", depth.view}, {"depthLoadOp", "clear"}, {"depthStoreOp", "store"}};
  beginPass("main", image("colour"), {}, {{"depthStencilAttachment", attachment}});
  draw(pipeline("paint"));
  call(Op::end);
  pass("fog", image("samples", {{"sampleCount", 4}}), pipeline("mist", test::kLoadingFragment), {depth.view});
  EXPECT_EQ(outcome("msaa-4x"), R"(
2 is skipped: 'depth' is read afterwards, and depth cannot be resolved
4 is skipped: is already multisampled)");
}

TEST_F(TargetExperiments, NarrowingHalvesTheBitsOfTargetsAndTheirPipelines) {
  for (const std::string format : {"rg32float", "rgba16float", "rgba8unorm"}) {
    const Image target = image(format + "-target", {{"format", format}});
    pass("main", target, pipeline(format + "-paint", test::kPlainFragment, {{"format", format}}));
  }
  EXPECT_EQ(outcome("target-narrow"), R"(
~ rg32float-target format=rg16float
~ rgba16float-target format=rgba8unorm
+ new1 like rg32float-paint format=rg16float
+ new2 like rgba16float-paint format=rgba8unorm
~ setPipeline new1
~ setPipeline new2
2 applies: 'rg32float-target' in rg16float
4 applies: 'rgba16float-target' in rgba8unorm
6 is skipped: 'rgba8unorm-target' is rgba8unorm, which has no form with half the bits)");
}

}  // namespace
}  // namespace framescope::webgpu
