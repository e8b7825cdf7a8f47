#include <gmock/gmock.h>

#include "frame/replay/browser_player.hpp"
#include "shader/wgsl/profile/microbenchmarks.hpp"
#include "support/looping_shaders.hpp"
#include "support/stream_builder.hpp"
#include "webgpu/replay/backend.hpp"
#include "webgpu/replay/shader/stage_loops.hpp"
#include "webgpu/replay/variant_replays.hpp"

namespace framescope::webgpu {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr EventId kSecondDraw = 4;

/// One pass draws `steps`, and a second runs `source` on them.
CallStream twoPasses(const std::string& source, const std::string& steps = "0.2 + at.x / 40") {
  test::StreamBuilder b;
  const auto pipeline = [&](const std::string& code, const char* format) {
    const ObjectId module = b.make(Op::createShaderModule, {{"code", code}});
    return b.make(Op::createRenderPipeline,
                  {{"layout", "auto"},
                   {"vertex", Dict{{"module", module}}},
                   {"fragment", Dict{{"module", module}, {"targets", Array{Dict{{"format", format}}}}}}});
  };
  const auto draw = [&](ObjectId view, ObjectId program, ObjectId group) {
    b.call(Op::beginRenderPass,
           {Dict{{"colorAttachments", Array{Dict{{"view", view}, {"loadOp", "clear"}, {"storeOp", "store"}}}}}});
    b.call(Op::setPipeline, {program});
    if (group != ObjectId::None) b.call(Op::setBindGroup, {0, group});
    b.call(Op::draw, {3});
    b.call(Op::end);
  };
  const std::string cover = source.substr(source.find("@vertex"), source.find("@fragment") - source.find("@vertex"));
  const ObjectId first = pipeline(
      cover + "@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f { return vec4f(" + steps + "); }",
      "rgba16float");
  const ObjectId second = pipeline(source, "rgba8unorm");
  const uint32_t usage = texture_usage::kRenderAttachment | texture_usage::kTextureBinding;
  const ObjectId between = b.make(Op::createView, {}, b.texture("rgba16float", usage));
  const ObjectId group = b.group(second, between), last = b.make(Op::createView, {}, b.texture("rgba8unorm"));
  b.call(Op::createCommandEncoder);
  draw(between, first, ObjectId::None);
  draw(last, second, group);
  b.submit();
  b.call(Op::endFrame);
  return b.flat();
}

std::string withBody(const std::string& body) {
  const std::string source = test::LoopingShader(1).source;
  const size_t first = source.find("@group"), last = source.find('\n', source.find("let step"));
  return source.substr(first, last - first) + "\n" + body + "\nreturn vec4f(fract(sum));\n}";
}

class BoundedInBrowser : public testing::Test {
 protected:
  browser::Browser browser{{.adapter = browser::AdapterChoice::Software, .quiet = true}};
  Backend backend{std::make_unique<BrowserPlayer>(browser, "player.js", browser.adapter())};
  Session& session = backend.session();
  Progress progress;
};

// A replay that did not end would throw ReplayTimeout.
TEST_F(BoundedInBrowser, EveryCutAndVariantOfSeededLoopingShadersEnds) {
  size_t cutsStopped = 0;
  for (uint32_t seed = 1; seed <= 6; ++seed) {
    const test::LoopingShader shader(seed);
    SCOPED_TRACE(shader.source);
    const CallStream stream = twoPasses(shader.source);
    const Model model(stream);
    const Replay plain = session.holdOriginal(stream);

    EventCounter counter(session, model, model.event(kSecondDraw), wgsl::typicalWeights(), {});
    const Shaders original = shadersOf(model, model.event(kSecondDraw));
    const wgsl::LoopLimits limits = measureLoopLimits(counter, original, shader::Stage::Fragment);
    // A step is at least 0.2, so no loop passes 6 rounds, or 36 within another.
    for (const uint32_t limit : limits) EXPECT_THAT(limit, testing::AnyOf(0, 64, 128));
    const ParsedStage parsed(original[shader::Stage::Fragment]);
    const wgsl::CutBindings spare{counter.spareBindings()[0], counter.spareBindings()[1]};
    test::forEachStatement(*parsed.entry, [&](const wgsl::Decl& function, const wgsl::Stmt& stmt) {
      const auto bare = cutStatement(parsed.module, *parsed.entry, function, stmt, spare);
      if (!bare) return;
      const wgsl::GuardedCut cut = guardCut(parsed.module, stmt, *bare, limits);
      Rerun rerun = counter.rerun();
      Shaders shaders = original;
      shaders[shader::Stage::Fragment].source = cut.source;
      shaders.extraStage = shader::Stage::Fragment;
      shaders.extras.push_back({spare.uniform, "uniform", rerun.makeBuffer(16, "uniform")});
      const ParsedStage without(shaders[shader::Stage::Fragment]);
      const CountedStage counted = counter.count(std::move(rerun), shaders, without, {.subgroups = false});
      cutsStopped += firstOverrun(counted.costs, cut.source, cut.marks) ? 1 : 0;
    });

    Subject subject(model, true);
    VariantReplays replays(session, stream);
    const VariantLook unchanged = replays.look(stream);
    EXPECT_TRUE(unchanged.change && unchanged.change->identical) << unchanged.unseen;
    for (const Recipe& recipe : recipes()) {
      const Variant variant = recipe.apply(subject);
      if (std::ranges::none_of(variant.effects, [](const auto& each) { return each.second.applies; })) continue;
      replays.look(variant.stream);
      session.prepare(replays.forTiming(variant.stream)).run();
    }
    // The first pass is left without its draw, as a spoiled one might leave the steps: all zero.
    CallStream spoiled = stream;
    std::erase_if(spoiled.frame, [](const Call& call) { return call.event == 2; });
    EXPECT_EQ(replays.look(spoiled).overrun.empty(), shader.openLoops == 0);
    EXPECT_EQ(replays.overrunWhenTimed(spoiled), "");
  }
  EXPECT_GE(cutsStopped, 6);
}

TEST_F(BoundedInBrowser, AnEditThatDoesNotEndIsRefusedWithItsLine) {
  const CallStream stream = twoPasses(withBody("while sum < 1 { sum += step; }"));
  const Model model(stream);
  const Event& draw = model.event(kSecondDraw);
  const Revision edit = model.revise(draw, withBody("while sum < 1 { sum *= step; }"), "edit", {});
  EXPECT_THAT([&] { backend.measureRevision(model, draw, edit, 0, progress); },
              ThrowsMessage<Error>(HasSubstr("the loop on line 9 was stopped after 4,096 rounds")));
}

TEST_F(BoundedInBrowser, AReplayThatNeverReturnsIsEndedAndTheOthersGoOn) {
  // No guard sees this loop, whose rounds are fixed. Only with four samples is a fragment's mask ever 15.
  std::string source = withBody("if mask == 15 { for (var i = 0u; i < 4000000000u; i++) { sum += sin(sum + step); } }");
  source.insert(source.find("@builtin(position) at"), "@builtin(sample_mask) mask: u32, ");
  const CallStream stream = twoPasses(source);
  const Model model(stream);
  const auto plain = backend.hold(model);
  const auto bench = backend.openWorkbench(model);
  const auto loadedBefore = bench->apply({{"resolution-half"}})->prepare({Stamping::Passes});
  session.setLimit({.leastSeconds = 3});
  EXPECT_THAT([&] { bench->apply({{"msaa-4x"}})->look(); },
              ThrowsMessage<ReplayTimeout>(HasSubstr("it had not ended after")));
  session.setLimit({});
  EXPECT_GT(loadedBefore->run().totalMs.value(), 0);
  EXPECT_TRUE(bench->apply({})->look().change.value().identical);
}

TEST_F(BoundedInBrowser, AShaderChangeRunsWithOthersAndWithinBounds) {
  const std::string source = withBody("while sum < 1 { sum += step; }");
  const CallStream stream = twoPasses(source);
  const Model model(stream);
  const auto plain = backend.hold(model);
  const auto bench = backend.openWorkbench(model);
  const auto edit = [&](const std::string& text) {
    return model.revise(model.event(kSecondDraw), text, "edit", {}).change;
  };

  // It no longer reads its one binding.
  const Change green = edit("@fragment fn green() -> @location(0) vec4f { return vec4f(0, 1, 0, 1); }");
  const Image picture = bench->apply({green, {"resolution-half"}})->look().picture.value();
  EXPECT_EQ(picture.width, 4);
  EXPECT_THAT(std::span(picture.rgba).first(4), testing::ElementsAre(0, 255, 0, 255));
  EXPECT_THAT([&] { bench->apply({edit(withBody("while sum < 1 { sum *= step; }"))}); },
              ThrowsMessage<Error>(HasSubstr("the loop on line 9 was stopped")));
}

}  // namespace
}  // namespace framescope::webgpu
