#include <cstring>

#include <gmock/gmock.h>

#include "support/webgl_stream.hpp"
#include "webgl/model/flatten.hpp"
#include "webgl/rewrite/experiments/experiment.hpp"
#include "webgl/rewrite/timers.hpp"

namespace framescope::webgl {
namespace {

/// What the player reads: each timer's nanoseconds, and then whether the clock was disjoint.
Bytes timersRead(const std::vector<double>& numbers) {
  Bytes bytes(numbers.size() * sizeof(double));
  std::memcpy(bytes.data(), numbers.data(), bytes.size());
  return bytes;
}

TEST(WebGlTimers, APassIsTheSumOfItsClearsAndDraws) {
  WebGlStream page;
  page.add(Op::glClear, {GL_COLOR_BUFFER_BIT});
  page.draw();
  page.draw();
  const TimedScene timed = addTimers(flatten(page.stream), Stamping::InsideAndAroundPasses);
  const TimeSample sample = sampleFrom(timed.spans, timersRead({1e6, 2e6, 4e6, 0})).value();
  std::map<EventId, double> times;
  for (size_t index = 0; index < timed.spans.size(); ++index)
    times[timed.spans[index].event] = sample.intervals[index].value().ms;
  EXPECT_EQ(times, (std::map<EventId, double>{{1, 7}, {2, 2}, {3, 4}}));
}

TEST(WebGlTimers, ADisjointOrSenselessSampleIsThrownAway) {
  const std::vector<Span> spans{{1, 0, 1}, {2, 1, 2}};
  EXPECT_TRUE(sampleFrom(spans, timersRead({5, 6, 0})));
  for (const std::vector<double>& read :
       std::vector<std::vector<double>>{{5, 6, 1}, {5, 0x1p64, 0}, {-5, 6, 0}, {NAN, 6, 0}, {5, 0}, {}})
    EXPECT_FALSE(sampleFrom(spans, timersRead(read))) << testing::PrintToString(read);
}

TEST(WebGlExperiments, ASmallerTextureStaysCompleteThoughThePageSetsItsLastLevelAgain) {
  WebGlStream page;
  const ObjectId texture = page.texture(64, 3);
  const Array lastLevel{GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 2};
  page.setUp(Op::glTexParameterf, lastLevel);
  page.useSamplingProgram();
  page.add(Op::glTexParameteri, lastLevel);
  page.draw();
  const FlatCapture flat(page.stream);
  const Scene halved = applyChanges(Model(flat), {{"textures-half"}}, false).scene;
  for (const State& state : {halved.start, stateAfter(halved)}) {
    const Surface& surface = state.surface(texture);
    EXPECT_EQ(surface.base()->size.width, 32);
    EXPECT_EQ(surface.levelCount(), 2);
    EXPECT_EQ(surface.parameters.at(GL_TEXTURE_MAX_LEVEL), 1);
  }
}

TEST(WebGlExperiments, ATextureThatTheFrameDrawsToIsNotShrunk) {
  WebGlStream page;
  const ObjectId offscreen = page.framebuffer(page.texture(64));
  page.useSamplingProgram();
  page.add(Op::glBindFramebuffer, {GL_FRAMEBUFFER, offscreen});
  page.add(Op::glClear, {GL_COLOR_BUFFER_BIT});
  page.add(Op::glBindFramebuffer, {GL_FRAMEBUFFER, {}});
  page.draw();
  const FlatCapture flat(page.stream);
  const Effect effect = applyChanges(Model(flat), {{"textures-half"}}, false).effects.at(3);
  EXPECT_FALSE(effect.applies);
  EXPECT_THAT(effect.text, testing::HasSubstr("is drawn to in the frame"));
}

}  // namespace
}  // namespace framescope::webgl
