#include <gmock/gmock.h>
#ifdef FRAMESCOPE_PROPERTY_TESTS
#include <rapidcheck/gtest.h>
#endif

#include "base/error.hpp"
#include "support/webgl_stream.hpp"
#include "webgl/model/flatten.hpp"

namespace framescope::webgl {
namespace {

/// P for a pass, d for a draw and c for a copy.
std::string outlineOf(const WebGlStream& page) {
  std::string letters;
  for (const Event& event : eventsOf(flatten(page.stream).frame))
    letters += event.kind == EventKind::Pass ? 'P' : event.kind == EventKind::Draw ? 'd' : 'c';
  return letters;
}

TEST(WebGlPasses, AreRunsOfDrawsToOneFramebuffer) {
  WebGlStream page;
  const ObjectId other = page.texture(8), offscreen = page.framebuffer(page.texture(8));
  page.draw();
  // Looking away and back draws nothing elsewhere.
  page.add(Op::glBindFramebuffer, {GL_FRAMEBUFFER, offscreen});
  page.add(Op::glBindFramebuffer, {GL_FRAMEBUFFER, {}});
  page.draw();
  page.add(Op::glBindFramebuffer, {GL_DRAW_FRAMEBUFFER, offscreen});
  page.add(Op::glClear, {GL_COLOR_BUFFER_BIT});
  page.draw();
  page.add(Op::glFramebufferTexture2D, {GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, other, 0});
  page.draw();
  page.add(Op::glGenerateMipmap, {GL_TEXTURE_2D});
  page.draw();
  page.endFrame();
  page.draw();
  EXPECT_EQ(outlineOf(page), "PddPdPdcPdPd");
}

TEST(WebGlPasses, ACanvasIsEmptiedBetweenFramesUnlessItKeepsItsPicture) {
  for (const bool keeps : {false, true}) {
    WebGlStream page(keeps);
    for (int frame = 0; frame < 3; ++frame) {
      page.draw();
      page.endFrame();
    }
    EXPECT_EQ(std::ranges::count(flatten(page.stream).frame, Op::glClearCanvas, &Call::op), keeps ? 0 : 2);
  }
}

TEST(WebGlPasses, AReplaysOwnStepsAreRefusedInACapture) {
  WebGlStream page;
  page.add(Op::glReadTimers, {});
  EXPECT_THROW(flatten(page.stream), Error);
}

TEST(WebGlSettings, ACallThatChangesNothingIsKnown) {
  Settings settings;
  const auto changes = [&](Op op, Array args) { return settings.follow({op, ObjectId{1}, std::move(args)}); };
  EXPECT_EQ(changes(Op::glDepthFunc, {GL_LESS}), false);
  EXPECT_EQ(changes(Op::glEnable, {GL_DITHER}), false);
  EXPECT_EQ(changes(Op::glBlendFunc, {GL_SRC_ALPHA, GL_ONE}), true);
  EXPECT_EQ(changes(Op::glBlendFuncSeparate, {GL_SRC_ALPHA, GL_ONE, GL_SRC_ALPHA, GL_ONE}), false);
  EXPECT_EQ(changes(Op::glStencilMask, {3}), true);
  EXPECT_EQ(changes(Op::glStencilMaskSeparate, {GL_BACK, 3}), false);
  EXPECT_EQ(changes(Op::glBindTexture, {GL_TEXTURE_2D, ObjectId{5}}), true);
  EXPECT_EQ(changes(Op::glActiveTexture, {GL_TEXTURE0 + 1}), true);
  EXPECT_EQ(changes(Op::glBindTexture, {GL_TEXTURE_2D, ObjectId{5}}), true);
  EXPECT_EQ(changes(Op::glDrawArrays, {GL_POINTS, 0, 1}), std::nullopt);
}

#ifdef FRAMESCOPE_PROPERTY_TESTS
RC_GTEST_PROP(WebGlSettings, StepsLeadFromAnyToAnyOther, ()) {
  const ObjectId gl{1};
  const Calls setters{{Op::glEnable, gl, {GL_BLEND}},
                      {Op::glDisable, gl, {GL_BLEND}},
                      {Op::glActiveTexture, gl, {GL_TEXTURE0}},
                      {Op::glActiveTexture, gl, {GL_TEXTURE0 + 3}},
                      {Op::glBindTexture, gl, {GL_TEXTURE_2D, ObjectId{7}}},
                      {Op::glBindTexture, gl, {GL_TEXTURE_2D, ObjectId{8}}},
                      {Op::glBindBuffer, gl, {GL_UNIFORM_BUFFER, ObjectId{9}}},
                      {Op::glBindBufferBase, gl, {GL_UNIFORM_BUFFER, 2, ObjectId{10}}},
                      {Op::glStencilMask, gl, {1}},
                      {Op::glStencilMaskSeparate, gl, {GL_FRONT, 2}}};
  Settings from, wanted;
  for (Settings* settings : {&from, &wanted})
    for (const Call& call : *rc::gen::container<Calls>(rc::gen::elementOf(setters))) settings->follow(call);
  for (int round = 0; round < 4; ++round)
    for (const Call& step : from.stepsTowards(wanted)) from.follow(step);
  for (const Settings* settings : {&from, &wanted})
    for (const auto& [slot, call] : settings->slots())
      RC_ASSERT(from[slot].op == wanted[slot].op && from[slot].args == wanted[slot].args);
}
#endif

}  // namespace
}  // namespace framescope::webgl
