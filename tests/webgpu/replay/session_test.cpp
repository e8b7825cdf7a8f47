#include "webgpu/replay/session.hpp"

#include <gmock/gmock.h>

#include "base/process.hpp"
#include "frame/region.hpp"
#include "support/captured_page.hpp"
#include "support/stream_builder.hpp"
#include "webgpu/model/open_capture.hpp"
#include "webgpu/replay/read_back.hpp"
#include "webgpu/rewrite/repeat.hpp"
#include "webgpu/rewrite/timestamps.hpp"

namespace framescope::webgpu {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class RealPlayerInBrowser : public testing::Test {
 protected:
  browser::Browser browser{{.adapter = browser::AdapterChoice::Software, .quiet = true}};
  Session session{browser};
};

TEST_F(RealPlayerInBrowser, EveryRunStartsFromTheCapturedContentsWhateverRanBetween) {
  const OpenCapture capture(FRAMESCOPE_SOURCE_DIR "/tests/fixtures/counter-v1.fscope");
  CallStream stream = capture.stream();
  stream.frame.push_back({Op::read, capture.model().buffers().begin()->first, {bufferRegion(0, 4)}});
  Replay whole = session.prepare(stream);
  Replay repeated = session.prepare(repeatEvents(stream, {{2, 8}}));
  // The page had counted five frames, and the capture holds two more.
  for (Replay* replay : {&whole, &whole, &repeated, &whole}) EXPECT_EQ(replay->run().at(0), (Bytes{7, 0, 0, 0}));
}

TEST_F(RealPlayerInBrowser, ReadsThatWereNotTakenDoNotReachALaterReplay) {
  const auto reading = [&](uint32_t size, int times) {
    test::StreamBuilder b;
    const ObjectId buffer = b.buffer(size, 0);
    for (int read = 0; read < times; ++read) b.stream.frame.push_back({Op::read, buffer, {bufferRegion(0, size)}});
    return session.prepare(b.flat());
  };
  // So many bytes open the socket.
  reading(1 << 20, 3).run();
  EXPECT_ANY_THROW(reading(8, 2).run([](const Bytes&) { throw inputError("cancelled"); }));
  EXPECT_EQ(reading(4, 1).run().at(0), Bytes(4));
}

TEST_F(RealPlayerInBrowser, SplittingPassesChangesNoPicture) {
  const TemporaryFolder folder;
  for (const char* page :
       {FRAMESCOPE_SOURCE_DIR "/tests/pages/habits/contents.html",
        FRAMESCOPE_SOURCE_DIR "/tests/pages/habits/calls.html", FRAMESCOPE_BUILD_DIR "/examples/three-scene"}) {
    // See tests/support/long.mjs.
    if (environmentVariable("FRAMESCOPE_TEST_SHORT") && std::string_view(page).ends_with("three-scene")) continue;
    const OpenCapture capture(test::capturePage(browser, page, 2, folder));
    const CallStream split = addTimestamps(capture.stream(), Stamping::SplitPasses).stream;
    const Texture& canvas = capture.model().texture(capture.model().presented().at(0));
    const Bytes expected = readTexture(session, capture.stream(), canvas), actual = readTexture(session, split, canvas);
    EXPECT_GT(test::callsOf(split.frame, Op::end).size(), test::callsOf(capture.stream().frame, Op::end).size());
    // The timestamps are read first.
    EXPECT_TRUE(std::equal(expected.rbegin(), expected.rend(), actual.rbegin())) << page;
  }
}

TEST_F(RealPlayerInBrowser, NamesTheFeatureThatACaptureNeeds) {
  ASSERT_FALSE(session.adapter().hasFeature("shader-f16") || session.adapter().hasFeature("texture-formats-tier1"));
  test::StreamBuilder shader;
  const ObjectId device =
      shader.make(Op::requestDevice, {{"requiredFeatures", Array{"shader-f16", "primitive-index"}}});
  const ObjectId module =
      shader.make(Op::createShaderModule, {{"code", "enable f16; @compute @workgroup_size(1) fn main() {}"}}, device);
  shader.call(Op::setPipeline,
              {shader.make(Op::createComputePipeline, {{"layout", "auto"}, {"compute", Dict{{"module", module}}}})});
  shader.call(Op::endFrame);
  EXPECT_THAT([&] { session.prepare(shader.flat()); },
              ThrowsMessage<Error>(HasSubstr("lacks: the feature shader-f16.")));

  test::StreamBuilder format;
  format.stream.frame.push_back({Op::read, format.texture("r16unorm")});
  EXPECT_THAT([&] { session.prepare(format.flat()); },
              ThrowsMessage<Error>(HasSubstr("needs the feature texture-formats-tier1")));
}

TEST_F(RealPlayerInBrowser, TextFromACaptureIsOnlyText) {
  test::StreamBuilder b;
  const char* label = "');player=0;//\\'\"\n\u2028</script>";
  b.stream.frame.push_back(
      {Op::read, b.make(Op::createBuffer, {{"label", label}, {"size", 4}, {"usage", 0}}), {bufferRegion(0, 4)}});
  EXPECT_EQ(session.prepare(b.flat()).run().at(0), Bytes(4));
}

}  // namespace
}  // namespace framescope::webgpu
