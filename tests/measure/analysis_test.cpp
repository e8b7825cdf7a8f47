#include "measure/analysis.hpp"

#include <gmock/gmock.h>

#include "measure/bound.hpp"
#include "support/scripted_gpu.hpp"

namespace framescope::measure {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

class ScriptedAnalysis : public test::ScriptedGpu {
 protected:
  static constexpr EventId kCrowd = 2, kClouds = 3, kGlass = 4;

  /// The crowd spends 10 ms on vertices, and the clouds on shading. The glass spends 4 on shading and 6 on blending.
  static double plantedMs(const test::PlayedWork& work) {
    if (work.label == "crowd") return 10;
    const double shading = (work.label == "clouds" ? 10 : 4) * (work.swappedShader ? 0.1 : 1);
    return (shading + (work.blends ? 6 : 0)) * work.pixels / 64;
  }

  /// The experiment that a draw shows, or nothing.
  static std::string changeIn(const test::PlayedWork& work) {
    if (work.pixels != 64) return work.pixels == 1 ? "viewport-1x1" : "resolution-half";
    if (work.samples == 4) return "msaa-4x";
    if (work.swappedShader) return "shader-flat";
    return work.label == "glass" && !work.blends ? "blend-off" : "";
  }

  /// `meddle` is told of each draw's change, and may throw, or give milliseconds to add.
  Analysis run(
      double seconds, AnalysisOptions options = {},
      const std::function<double(const std::string&)>& meddle = [](const std::string&) { return 0; }) {
    script.ms = plantedMs;
    const Timing timing = timeEvents(backend, drawn.model, {.repeats = 6}, progress);
    script.ms = [&](const test::PlayedWork& work) { return plantedMs(work) + meddle(changeIn(work)); };
    options.seed = 1;
    return analyse(backend, drawn.model, timing, options, backend.deadline(seconds), progress);
  }

  static void expectRatio(const Analysis& analysis, std::string_view name, EventId event, double planted) {
    const std::optional<stats::Ratio>& ratio = analysis.result(name).cells.at(event).ratio;
    ASSERT_TRUE(ratio) << name << " in event " << event;
    EXPECT_NEAR(ratio->value, planted, 0.02 * planted) << name << " in event " << event;
    EXPECT_EQ(ratio->significant, planted != 1) << name << " in event " << event;
  }

  test::DrawnFrame drawn{{"crowd", "clouds", "glass"}};
};

TEST_F(ScriptedAnalysis, FindsThePlantedRatiosAndBoundsAndStopsOnceTheyAreSettled) {
  const Analysis analysis = run(600);
  expectRatio(analysis, "viewport-1x1", kCrowd, 1);
  expectRatio(analysis, "viewport-1x1", kClouds, 1.0 / 64);
  expectRatio(analysis, "resolution-half", kClouds, 0.25);
  expectRatio(analysis, "shader-flat", kClouds, 0.1);
  expectRatio(analysis, "shader-flat", kGlass, 0.64);
  expectRatio(analysis, "blend-off", kGlass, 0.4);
  expectRatio(analysis, "msaa-4x", kGlass, 1);
  EXPECT_EQ(analysis.result("blend-off").cells.at(kClouds).skipped, "does not blend");
  EXPECT_EQ(analysis.result("mipmaps").total.skipped, "it applies to no draw");
  EXPECT_EQ(boundOf(analysis, drawn.model.event(kCrowd)), Bound::Vertex);
  EXPECT_EQ(boundOf(analysis, drawn.model.event(kClouds)), Bound::Fragment);
  EXPECT_EQ(boundOf(analysis, drawn.model.event(kGlass)), Bound::Bandwidth);
  EXPECT_TRUE(analysis.settled);
  EXPECT_LT(analysis.seconds, 10);
}

TEST_F(ScriptedAnalysis, StartsWithTheExperimentsThatDecideTheBounds) {
  std::vector<std::string> order;
  run(600, {}, [&](const std::string& change) {
    if (!change.empty() && std::ranges::count(order, change) == 0) order.push_back(change);
    return 0;
  });
  EXPECT_THAT(order, ElementsAre("viewport-1x1", "shader-flat", "blend-off", "resolution-half", "msaa-4x"));
}

TEST_F(ScriptedAnalysis, KeepsToItsBudgetAndSaysWhatItHadNoTimeFor) {
  const Analysis analysis = run(0.7);
  expectRatio(analysis, "viewport-1x1", kClouds, 1.0 / 64);
  EXPECT_THAT(analysis.result("blend-off").total.skipped, HasSubstr("raise --budget"));
  EXPECT_TRUE(analysis.result("blend-off").cells.at(kGlass).untried);
  EXPECT_EQ(boundOf(analysis, drawn.model.event(kGlass)), Bound::Unclear);
  EXPECT_THAT(analysis.notes, Contains(testing::MatchesRegex("There was no time for .* experiments. Raise --budget.")));
  EXPECT_FALSE(analysis.settled);
  EXPECT_LE(analysis.seconds, 0.7);
}

TEST_F(ScriptedAnalysis, GivesOnlyTheExperimentsThatWereAskedForExactlyTheirPairs) {
  const Analysis analysis = run(600, {.only = {"blend-off"}, .pairs = 9});
  EXPECT_EQ(analysis.result("blend-off").total.pairs.size(), 9U);
  EXPECT_EQ(analysis.result("shader-flat").total.skipped, "it was not asked for");
}

TEST_F(ScriptedAnalysis, ARefusedFrameCostsOneExperiment) {
  const Analysis analysis = run(600, {}, [](const std::string& change) {
    if (change == "shader-flat") throw frame::ReplayError("no such shader");
    return 0;
  });
  EXPECT_EQ(analysis.result("shader-flat").refusal, "no such shader");
  EXPECT_THAT(analysis.notes, Contains("The GPU refused the frame that shader-flat made: no such shader"));
  expectRatio(analysis, "blend-off", kGlass, 0.4);
  EXPECT_FALSE(analysis.stopped);
}

TEST_F(ScriptedAnalysis, AFrameThatNeverReturnsCostsOneExperiment) {
  constexpr double kHourMs = 3'600'000;
  // One hangs when it is first run, and one after its third pair.
  int blendless = 0;
  const Analysis analysis = run(600, {.pairs = 8}, [&](const std::string& change) {
    return change == "msaa-4x" || (change == "blend-off" && ++blendless > 5) ? kHourMs : 0;
  });
  for (const char* name : {"msaa-4x", "blend-off"})
    EXPECT_THAT(analysis.result(name).total.skipped, testing::ContainsRegex("it had not ended after 1. s"));
  // The second hangs in a batch, and then again by itself, which shows which of the batch it was.
  EXPECT_EQ(player.restarts, 3);
  EXPECT_FALSE(analysis.stopped);
  // These were loaded before a restart, and get their last pairs after it.
  for (const char* name : {"viewport-1x1", "resolution-half"}) EXPECT_EQ(analysis.result(name).total.pairs.size(), 8U);
  expectRatio(analysis, "resolution-half", kClouds, 0.25);
}

TEST_F(ScriptedAnalysis, ALostGpuLeavesWhatWasMeasured) {
  const Analysis analysis = run(600, {}, [](const std::string& change) {
    if (change == "resolution-half") throw browserError("the GPU device was lost");
    return 0;
  });
  EXPECT_STREQ(analysis.stopped.value().what(), "the GPU device was lost");
  EXPECT_FALSE(analysis.settled);
  expectRatio(analysis, "blend-off", kGlass, 0.4);
  for (const char* name : {"resolution-half", "msaa-4x"})
    EXPECT_EQ(analysis.result(name).total.skipped, "the analysis was stopped first");
  EXPECT_EQ(analysis.counters.at(kClouds).vertices, 3U);
}

}  // namespace
}  // namespace framescope::measure
