// The rewrites that keep an experiment on one pass from spoiling the work of later ones.
#include <cstring>

#include <gmock/gmock.h>

#include "support/experiment_fixture.hpp"
#include "webgpu/rewrite/fixed_inputs.hpp"
#include "webgpu/rewrite/frame_loops.hpp"
#include "webgpu/rewrite/held_arguments.hpp"

namespace framescope::webgpu {
namespace {

class SpoiledInputs : public test::ExperimentFixture {
 protected:
  FixedInputs inputs(uint64_t mostBytes = 1 << 20) {
    return {subject().model, subject().shaders, subject().textures, mostBytes};
  }

  /// Events 1 and 2.
  Image drawScene() {
    const Image scene = image("scene");
    pass("main", scene, pipeline("paint"));
    return scene;
  }

  /// Then a dispatch (4) makes arguments from the scene, for an indirect draw (6).
  void drawFromCulledArguments() {
    const Image scene = drawScene();
    const uint32_t usage = buffer_usage::kStorage | buffer_usage::kIndirect;
    const ObjectId arguments = make(Op::createBuffer, {{"label", "arguments"}, {"size", 48}, {"usage", usage}});
    call(Op::beginComputePass, {Dict{{"label", "cull"}}});
    const char* code = R"(
@group(0) @binding(0) var scene: texture_2d<f32>;
@group(0) @binding(1) var<storage, read_write> words: array<u32>;
@compute @workgroup_size(1) fn main() { words[8] = u32(textureLoad(scene, vec2u(), 0).x); })";
    use(computePipeline("count", code), {scene.view, Dict{{"buffer", arguments}}});
    call(Op::dispatchWorkgroups, {1});
    call(Op::end);
    beginPass("late", image("screen"));
    use(pipeline("sprites"));
    call(Op::drawIndirect, {arguments, 32});
    call(Op::end);
  }

  static Bytes words(const std::vector<uint32_t>& values) {
    Bytes bytes(4 * values.size());
    std::memcpy(bytes.data(), values.data(), bytes.size());
    return bytes;
  }
};

TEST_F(SpoiledInputs, AFrameThatReadsNothingItDrewIsLeftAsItIs) {
  pass("main", image("colour"), pipeline("copy", test::kLoadingFragment), {image("table").view});
  const FixedInputs fixed = inputs();
  EXPECT_TRUE(fixed.empty());
  EXPECT_EQ(changesIn(fixed.apply(original())), "");
  EXPECT_TRUE(HeldArguments(subject().model, fixed.reach()).empty());
  EXPECT_TRUE(FrameLoops(subject().model, subject().shaders, fixed.reach()).empty());
}

TEST_F(SpoiledInputs, ALaterPassReadsARecordOfTheTargetInItsPlace) {
  const Image scene = drawScene();
  pass("post", image("screen"), pipeline("copy", test::kLoadingFragment), {scene.view});
  FixedInputs fixed = inputs();
  EXPECT_EQ(changesIn(fixed.recordingStream()), R"(
+ new1 like scene
+ copyTextureToTexture {texture=scene mipLevel=0} {texture=new1 mipLevel=0} [8 8 1]
+ read new1)");
  EXPECT_THAT(test::outline(fixed.recordingStream().frame),
              testing::HasSubstr("copyTextureToTexture beginRenderPass#3"));
  fixed.take(Bytes(256, 7));
  // The record keeps its size, so the later pass gets no credit for reading a smaller target.
  EXPECT_EQ(changesIn(fixed.apply(variant("resolution-half").stream)), R"(
~ scene size=[4 4 1]
~ screen size=[4 4 1]
+ new1 like scene
+ contents new1 256 bytes
+ new2 like scene-view
+ new3 like bound resource=new2
~ setBindGroup 0 new3)");
}

TEST_F(SpoiledInputs, ADrawIsExposedWhereItsRecordWouldNotFit) {
  const Image scene = drawScene();
  pass("post", image("screen"), pipeline("copy", test::kLoadingFragment), {scene.view});
  EXPECT_THAT(inputs(256).exposed(), testing::IsEmpty());
  EXPECT_THAT(inputs(255).exposed(), testing::ElementsAre(4));
}

TEST_F(SpoiledInputs, ArgumentsAreAlwaysRecordedAndTheirDispatchIsLeftOut) {
  drawFromCulledArguments();
  FixedInputs fixed = inputs(0);
  EXPECT_THAT(fixed.reach().dispatches, testing::ElementsAre(4));
  EXPECT_THAT(fixed.reach().indirect, testing::ElementsAre(6));
  fixed.take(Bytes(48, 1));
  EXPECT_EQ(changesIn(fixed.apply(original())), R"(
+ new1 like arguments
+ contents new1 48 bytes
- dispatchWorkgroups#4
+ copyBufferToBuffer new1 0 arguments 0 48)");
}

TEST_F(SpoiledInputs, AnIndirectDrawTakesHeldArgumentsWhileItsOwnAreRead) {
  drawFromCulledArguments();
  const HeldArguments held(subject().model, inputs().reach());
  const Bytes given = words({30, 10, 0, 0, 0});
  EXPECT_EQ(changesIn(held.apply(original(), &given)), R"(
+ new1 createBuffer {size=20 usage=256}
+ new2 createBuffer {size=20 usage=256}
+ contents new2 20 bytes
+ copyBufferToBuffer arguments 32 new1 0 16
~ drawIndirect#6 new2 0
+ read new1)");
  EXPECT_THAT(changesIn(held.apply(original(), nullptr)),
              testing::EndsWith("\n+ copyBufferToBuffer arguments 32 new1 0 16\n+ read new1"));
}

TEST_F(SpoiledInputs, ArgumentsThatAskForFarMoreAreAnOverrun) {
  drawFromCulledArguments();
  const HeldArguments held(subject().model, inputs().reach());
  EXPECT_FALSE(held.overrunIn(words({30, 40}), words({30, 10})));
  EXPECT_FALSE(held.overrunIn(words({3000, 2}), words({3000, 0})));
  const auto overrun = held.overrunIn(words({30, 1000}), words({30, 10})).value_or(HeldArguments::Overrun{});
  EXPECT_EQ(std::tuple(overrun.event, overrun.original, overrun.asked), std::tuple(6U, 300.0, 30000.0));
}

TEST_F(SpoiledInputs, ALoopOnSpoilableDataIsWatchedAndThenLimited) {
  const Image scene = drawScene();
  // The vertex shader is line 1.
  const char* marching = R"(@group(0) @binding(0) var scene: texture_2d<f32>;
@fragment fn fs() -> @location(0) vec4f {
  var depth = 0.0;
  while (depth < 1) { depth += textureLoad(scene, vec2u(), 0).x; }
  return vec4f(depth);
})";
  pass("post", image("screen"), pipeline("march", marching), {scene.view});
  FrameLoops loops(subject().model, subject().shaders, inputs().reach());
  const CallStream watched = loops.watched(original());
  EXPECT_THAT(changesIn(watched), testing::HasSubstr("+ new2 createBuffer {size=4 usage=128}"));
  EXPECT_THAT(changesIn(watched), testing::EndsWith("+ read new2"));
  EXPECT_THAT(fragmentSource(watched, 4), testing::HasSubstr("var<storage, read_write>"));

  // A loop that passed the rung of 64 ran under 256 rounds, and may run twice that.
  loops.setLimits(words({64}));
  const CallStream guarded = loops.guarded(original());
  EXPECT_EQ(changesIn(guarded), "\n+ new1 createShaderModule {code=WGSL}\n~ march module=new1");
  EXPECT_THAT(fragmentSource(guarded, 4), testing::HasSubstr("512"));
  EXPECT_THAT(fragmentSource(guarded, 4), testing::Not(testing::HasSubstr("var<storage")));
  EXPECT_FALSE(loops.overrunIn(words({256})));
  const auto overrun = loops.overrunIn(words({512})).value_or(FrameLoops::Overrun{});
  EXPECT_EQ(std::tuple(overrun.event, overrun.line, overrun.rounds), std::tuple(4U, 5U, 512U));
}

TEST_F(SpoiledInputs, AVertexShadersLoopOnSpoilableDataCannotBeWatched) {
  const Image scene = drawScene();
  const char* climbing = R"(@group(0) @binding(0) var scene: texture_2d<f32>;
@vertex fn vs() -> @builtin(position) vec4f {
  var height = 0.0;
  while (height < 1) { height += textureLoad(scene, vec2u(), 0).x; }
  return vec4f(height);
})";
  beginPass("post", image("screen"));
  const ObjectId climb = pipeline("climb", test::kPlainFragment, {}, {}, climbing);
  draw(climb, {image("table").view});
  draw(climb, {scene.view});
  call(Op::end);
  EXPECT_EQ(FrameLoops(subject().model, subject().shaders, inputs().reach()).unwatched(), 5U);
}

}  // namespace
}  // namespace framescope::webgpu
