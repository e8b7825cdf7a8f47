#include "measure/comparison.hpp"

#include <gtest/gtest.h>

#include "support/scripted_gpu.hpp"

namespace framescope::measure {
namespace {

class ScriptedComparison : public test::ScriptedGpu {
 protected:
  /// Each draw takes 10 ms.
  ScriptedComparison() {
    script.ms = [](const test::PlayedWork&) { return 10; };
  }

  Comparison compare(const test::DrawnFrame& a, const test::DrawnFrame& b, double seconds = 600) {
    const Calls noResults;
    return compareCaptures(backend, {a.model, noResults}, {b.model, noResults}, backend.deadline(seconds), progress, 1);
  }

  static const ComparedTime& timeOf(const Comparison& comparison, frame::EventMatch match) {
    const auto found = std::ranges::find(comparison.events, match, [](const auto& each) { return each.first; });
    return comparison.events.at(found - comparison.events.begin()).second;
  }

  test::DrawnFrame two{{"ground", "clouds"}};
  test::DrawnFrame three{{"ground", "extra", "clouds"}};
};

TEST_F(ScriptedComparison, FindsASlowerDrawBesideAnAddedOne) {
  // The clouds take three times as long after the extra draw.
  script.ms = [last = std::string()](const test::PlayedWork& work) mutable {
    return std::exchange(last, work.label) == "extra" ? 30 : 10;
  };
  const Comparison comparison = compare(two, three);
  EXPECT_TRUE(comparison.settled);
  EXPECT_NEAR(comparison.frame.ratio.value().value, 2.5, 0.03);
  const stats::Ratio ground = timeOf(comparison, {2, 2}).ratio.value(),
                     clouds = timeOf(comparison, {3, 4}).ratio.value();
  EXPECT_NEAR(clouds.value, 3, 0.04);
  EXPECT_TRUE(clouds.significant);
  EXPECT_FALSE(ground.significant);
  EXPECT_FALSE(timeOf(comparison, {0, 3}).ratio);
  EXPECT_EQ(comparison.workB.triangles, 3U);
}

TEST_F(ScriptedComparison, AMachineThatSlowsDownMakesNoDifference) {
  script.ms = [&](const test::PlayedWork&) { return 100 + 3 * player.seconds(); };
  const Comparison comparison = compare(two, two);
  EXPECT_NEAR(comparison.frame.ratio.value().value, 1, 0.01);
  EXPECT_FALSE(comparison.frame.ratio.value().significant);
  EXPECT_TRUE(comparison.noise.value().drifted);
  EXPECT_TRUE(comparison.identical);
}

TEST_F(ScriptedComparison, TakesTwelvePairsHoweverShortTheBudget) {
  const Comparison comparison = compare(two, three, 0.001);
  EXPECT_EQ(comparison.frame.pairs.size(), 12U);
  EXPECT_FALSE(comparison.settled);
}

TEST_F(ScriptedComparison, ComparesOnlyTheFrameWithoutTimestamps) {
  script.adapter.features.clear();
  script.overheadMs = 20;
  const Comparison comparison = compare(two, three);
  EXPECT_TRUE(comparison.wallClock);
  EXPECT_NEAR(comparison.frame.ratio.value().value, 1.25, 0.01);
  EXPECT_FALSE(timeOf(comparison, {2, 2}).ratio);
}

}  // namespace
}  // namespace framescope::measure
