#include "report/shader/hot_lines.hpp"

#include <gmock/gmock.h>

namespace framescope::report {
namespace {

TEST(HotLines, TakeNoLongerThanTheirEventDoesInItsFinding) {
  measure::Timing timing;
  timing.events[1].ms = stats::Estimate{.median = 0.04};
  // Profiled while the machine ran at half the speed: the stage is half of the event, and the line all of the stage.
  measure::ShaderProfile profile;
  profile.event = 1;
  profile.ms = stats::Estimate{.median = 0.08};
  measure::StageProfile& stage = profile.stages.emplace_back();
  stage.code.source = "work();";
  stage.ms = stats::Estimate{.median = 0.04};
  stage.costs.cost.arithmetic = 7;
  stage.costs.lines.push_back({.line = 1, .cost = stage.costs.cost});
  std::vector<Finding> findings{{.event = 1}};
  const CallStream stream;
  addHotLines(findings, frame::Model(stream), timing, {&profile, 1});
  EXPECT_THAT(findings[0].details, testing::ElementsAre(testing::HasSubstr("about 0.0200 ms"), "work();"));
}

}  // namespace
}  // namespace framescope::report
