#include <gmock/gmock.h>

#include "support/planted_page.hpp"
#include "timeline/errors.hpp"
#include "timeline/samples.hpp"

namespace framescope::timeline {
namespace {

using test::PlantedPage;
using Reason = Page::Reason;

constexpr double kTick = 1000.0 / 60;

Row rowWith(double Row::*member, double value) {
  Row row = PlantedPage::usualRow();
  row.*member = value;
  return row;
}

TEST(PageLimit, IsNoneWhileThePageKeepsUpHoweverBusyItIs) {
  PlantedPage planted;
  const Page page = planted.frames(100, kTick, {{{"myFrame"}, 14}}, PlantedPage::usualRow(), 15).page();
  EXPECT_EQ(std::pair(page.limit, page.reason), std::pair(Limit::None, Reason::KeepsUp));
  EXPECT_EQ(page.givesBack({.script = 14, .gpu = 15}), 0);
}

TEST(PageLimit, GoesByAFasterDisplay) {
  PlantedPage planted;
  const Page page = planted.frames(100, kTick, {{{"myFrame"}, 14}}, rowWith(&Row::tickMs, kTick / 2)).page();
  EXPECT_EQ(page.limit, Limit::Script);
}

TEST(PageLimit, IsScriptAndThenTheGpuGivesNothingBack) {
  PlantedPage planted;
  const Page page = planted.frames(50, 46, {{{"myFrame", "mySpin"}, 45}}, PlantedPage::usualRow(), 30).page();
  EXPECT_EQ(page.limit, Limit::Script);
  EXPECT_EQ(page.givesBack({.gpu = 30}), 0);
  EXPECT_NEAR(page.givesBack({.script = 45}), 15, 1e-6) << "the GPU's 30 ms would remain";
}

TEST(PageLimit, CountsEverySavingWhereScriptAndGpuTakeTurns) {
  PlantedPage planted;
  const Page page = planted.frames(50, 70, {{{"myFrame"}, 30}}, PlantedPage::usualRow(), 40).page();
  EXPECT_EQ(page.limit, Limit::Gpu);
  EXPECT_NEAR(page.givesBack({.script = 20}), 20, 1e-6);
}

TEST(PageLimit, IsTheGpuAndNotTheCallThatWaitsForIt) {
  PlantedPage slowGpu, fastGpu;
  const std::vector<PlantedPage::Work> work{{{"myFrame", "ownHook", "readPixels"}, 40}};
  EXPECT_EQ(slowGpu.frames(50, 42, work, rowWith(&Row::blockedMs, 40), 38).page().limit, Limit::Gpu);
  EXPECT_EQ(fastGpu.frames(50, 42, work, rowWith(&Row::blockedMs, 40), 2).page().limit, Limit::Blocking);
}

TEST(PageLimit, BlamesRoundTripsOnlyForWhatACrossingCanTake) {
  PlantedPage planted;
  Row row = rowWith(&Row::trips, 2);
  row.tripMs = 990;
  const Page page = planted.frames(20, 1000, {}, row, 450).page();
  EXPECT_NEAR(page.tripWasteMs, 80, 1e-6);
  EXPECT_EQ(page.limit, Limit::Gpu);
}

TEST(PageLimit, DoesNotTakeAWebGlTimersWaitForScriptAsGpuTime) {
  PlantedPage planted;
  const Page page = planted.frames(50, 41, {{{"myFrame"}, 39}}, rowWith(&Row::drawingMs, 39), 40).page();
  EXPECT_EQ(page.limit, Limit::Script);
  EXPECT_TRUE(page.gpuAtMost);
}

TEST(PageLimit, IsCallsWhereTheGpuProcessIsTheBusiest) {
  PlantedPage planted;
  planted.frames(50, 50, {{{"myFrame", "draw"}, 12}}).callsTake(45);
  EXPECT_EQ(planted.page().limit, Limit::Calls);
}

TEST(PageLimit, IsNoneForAPageThatSkipsEveryOtherTick) {
  PlantedPage planted;
  const Page page = planted.frames(50, 2 * kTick, {{{"myFrame"}, 2}}, rowWith(&Row::ticks, 2)).page();
  EXPECT_EQ(std::pair(page.limit, page.reason), std::pair(Limit::None, Reason::PacesItself));
}

TEST(PageLimit, NamesTheBrowsersOwnWork) {
  PlantedPage planted;
  EXPECT_EQ(planted.frames(50, 40, {{{"myFrame"}, 2}, {{"(program)"}, 35}}).page().reason, Reason::BrowserWork);
}

TEST(PageLimit, IsAWorkerThatThePageWaitsFor) {
  PlantedPage planted, worker;
  planted.frames(50, 50, {{{"myFrame"}, 1}}, rowWith(&Row::ticks, 3));
  worker.frames(50, 50, {{{"mySolve"}, 47}});
  planted.recording.threads.push_back(worker.recording.threads[0]);
  planted.recording.threads[1].leads = false;
  const Page page = planted.page();
  EXPECT_EQ(std::pair(page.limit, page.thread), std::pair(Limit::Script, &std::as_const(planted).recording.threads[1]));
}

TEST(PageFigures, LeaveOutTheProbesTime) {
  PlantedPage planted;
  const Page page = planted
                        .frames(50, 44,
                                {{{"ownTick", "myFrame"}, 30},
                                 {{"ownTick", "myFrame", "ownHook", "draw"}, 10},
                                 {{"ownTick", "myFrame", "ownHook", "now"}, 1},
                                 {{"ownReport", "submit"}, 3}})
                        .page();
  EXPECT_NEAR(page.usual.time.scriptMs, 40, 1e-6);
  EXPECT_NEAR(page.usual.time.ownMs, 4, 1e-6);
  EXPECT_NEAR(page.intervalMs.median, 40, 1e-6);
}

TEST(PageFigures, HavePercentilesByTheNearestRank) {
  PlantedPage planted;
  const Percentiles ms = planted.frames(94, 20).frames(4, 30).frames(1, 40).frames(1, 50).page().intervalMs;
  EXPECT_THAT((std::array{ms.median, ms.p95, ms.p99, ms.max}), testing::ElementsAre(20, 30, 40, 50));
}

TEST(PageFigures, AreOfWholeUnitsOnAPageThatPresentsNothing) {
  PlantedPage planted;
  planted.recording.rows.clear();
  planted.recording.rows.push_back({.signature = 98});
  for (int unit = 0; unit < 20; ++unit) {
    planted.frames(1, 2, {}, {.signature = 3, .submits = 1, .trips = 1, .tripMs = 1});
    planted.frames(4, 2, {}, {.signature = 4, .submits = 1});
  }
  const Page page = planted.page();
  EXPECT_EQ(std::tuple(page.presents, page.intervalMs.median, page.frames.size()), std::tuple(false, 10.0, 20U));
  EXPECT_NEAR(page.usual.did.submits, 5, 1e-9);
  EXPECT_NEAR(page.trips, 0, 1e-9) << "the wait with which a unit ends is no round trip";
}

TEST(PageFigures, AreOnlyMeansWhereTheWorkNeverRepeats) {
  PlantedPage planted;
  planted.recording.rows[0] = {};
  for (uint32_t submit = 1; submit <= 40; ++submit) {
    const double ms = submit % 10 == 0 ? 1000 : 2;
    planted.frames(1, ms, {}, {.signature = 2 * submit, .expected = true}, ms);
  }
  const Page page = planted.page();
  EXPECT_EQ(std::tuple(page.alike, page.limit, page.hitches.size()), std::tuple(false, Limit::Gpu, 0U));
  EXPECT_NEAR(page.loads.gpu, 101.8, 1e-6);
}

class Hitches : public testing::Test {
 protected:
  void SetUp() override { planted.frames(30, kTick, {{{"myFrame"}, 2}}); }

  Hitch only() {
    const Page page = planted.frames(30, kTick, {{{"myFrame"}, 2}}).page();
    EXPECT_EQ(page.hitches.size(), 1U);
    EXPECT_EQ(page.limit, Limit::None);
    return page.hitches.at(0);
  }

  void mark(const char* call, double bytes = 0, double ms = 0) {
    planted.recording.marks.push_back({planted.nowMs() + 1, planted.site(call, "", {"libCall", "myFrame"}), bytes, ms});
  }

  PlantedPage planted;
};

TEST_F(Hitches, OfScriptNameTheUsersFunction) {
  planted.frames(1, 400, {{{"myFrame", "myRebuild", "libSort"}, 390}});
  const Hitch hitch = only();
  EXPECT_EQ(std::tuple(hitch.frame.number, hitch.cause, hitch.place->function),
            std::tuple(31U, Cause::Script, "myRebuild"));
}

TEST_F(Hitches, OfACompileShowSomeFramesAfterItsCall) {
  mark("createRenderPipeline");
  planted.frames(1, kTick, {}, rowWith(&Row::compiles, 1)).frames(2, kTick).frames(1, 200);
  const Hitch hitch = only();
  EXPECT_EQ(std::pair(hitch.cause, hitch.place->function), std::pair(Cause::Compile, std::string("myFrame")));
}

TEST_F(Hitches, OfScriptAreNotBlamedOnAnEarlierCompile) {
  mark("createRenderPipeline");
  planted.frames(1, kTick, {}, rowWith(&Row::compiles, 1)).frames(1, 200, {{{"myParse"}, 190}});
  EXPECT_EQ(only().cause, Cause::Script);
}

TEST_F(Hitches, OfAnUpload) {
  mark("texImage2D", 64 << 20);
  planted.frames(1, 150, {{{"myFrame", "ownHook", "texImage2D"}, 140}});
  const Hitch hitch = only();
  EXPECT_EQ(std::pair(hitch.cause, hitch.bytes), std::pair(Cause::Upload, 64.0 * (1 << 20)));
}

TEST_F(Hitches, OfABlockingCall) {
  mark("getBufferSubData", 0, 140);
  planted.frames(1, 150, {{{"myFrame", "getBufferSubData"}, 140}}, rowWith(&Row::blockedMs, 140));
  EXPECT_EQ(only().cause, Cause::Blocking);
}

TEST_F(Hitches, OfGarbage) {
  planted.frames(1, 150, {{{"(garbage collector)"}, 120}});
  EXPECT_EQ(only().cause, Cause::Garbage);
}

TEST_F(Hitches, OfTheGpu) {
  planted.frames(1, kTick, {}, PlantedPage::usualRow(), 140).frames(1, 150);
  EXPECT_EQ(only().cause, Cause::Gpu);
}

TEST_F(Hitches, ThatNothingExplainsAreUnclear) {
  planted.frames(1, 150);
  EXPECT_EQ(only().cause, Cause::Unclear);
}

TEST_F(Hitches, AreNotThePausesOfAPageThatDrawsOnDemand) {
  const Page page = planted.frames(1, 900, {}, rowWith(&Row::ticks, 54)).frames(30, kTick).page();
  EXPECT_TRUE(page.hitches.empty());
  EXPECT_NEAR(page.intervalMs.max, kTick, 1e-6);
}

TEST(PageErrors, FoldEchoesIntoTheirCauseEvenIfThePageCaughtIt) {
  PlantedPage planted;
  planted.site("createRenderPipeline", "sky", {"mySky"});
  planted.site("createRenderPipeline", "glow", {"myGlow"});
  planted.recording.errors = {
      {"validation", "[Invalid RenderPipeline \"glow\"] is invalid due to a previous error.", 5, 100},
      {"validation", "[Invalid CommandBuffer] is invalid.\n - While calling [Queue].Submit([[Invalid CommandBuffer]])",
       6, 100},
      {"caught", "Not blendable.\n - While calling [Device].CreateRenderPipeline([RenderPipelineDescriptor \"glow\"]).",
       7},
      {"caught", "A format that the page only tried.", 8},
      {"exception", "TypeError: at frame 1", 9},
      {"exception", "TypeError: at frame 2", 10}};
  const std::vector<FirstCause> causes = firstCauses(planted.recording);
  ASSERT_EQ(causes.size(), 2U);
  EXPECT_EQ(std::tuple(causes[0].site->label, causes[0].echoes, causes[0].spoilsSubmits),
            std::tuple("glow", 200, true));
  EXPECT_EQ(causes[1].error->message, "TypeError: at frame 1");
}

TEST(UsersCode, IsNotAPackageOrAnEnginesBuild) {
  for (const char* url : {"http://a/src/main.ts", "http://a/three-scene/app.js", "http://a/three-scene.js",
                          "http://a/three.html", "http://a/sort.js?from=node_modules/"})
    EXPECT_TRUE(isUsers({"f", url, 1})) << url;
  for (const char* url : {"../node_modules/x/y.js", "http://a/js/three.module.min.js", "https://unpkg.com/x",
                          "http://a/tf-core.js", "http://a/babylon.js?v=2"})
    EXPECT_FALSE(isUsers({"f", url, 1})) << url;
}

TEST(SavedRecording, ComesBackWholeAndIsRefusedIfDamaged) {
  PlantedPage planted;
  planted.site("createBuffer", "é", {"myFrame"}, 3);
  planted.frames(3, 20, {{{"myFrame"}, 5}}, rowWith(&Row::drawingMs, 4));
  const std::string text = savedText(planted.recording);
  const Recording read = readSaved(text).value();
  EXPECT_EQ(std::tuple(read.sites.at(0).label, read.rows.at(3).drawingMs, read.rows[3].expected,
                       read.threads.at(0).atMs.at(1)),
            std::tuple("é", 4, true, 5));
  EXPECT_EQ(savedText(read), text);
  EXPECT_FALSE(readSaved(text.substr(0, text.size() / 2)));
  planted.recording.threads[0].samples[0] = 1000;
  EXPECT_FALSE(readSaved(savedText(planted.recording)));
}

}  // namespace

}  // namespace framescope::timeline
