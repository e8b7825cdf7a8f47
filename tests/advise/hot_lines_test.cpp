#include <gmock/gmock.h>

#include "support/stream_builder.hpp"
#include "support/worded_findings.hpp"
#include "webgpu/model/model.hpp"

namespace framescope::advise {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Three dispatches (events 2 to 4) of one shader, of 4 ms each, in a frame of 20 ms.
class HotLines : public testing::Test {
 protected:
  HotLines() {
    timing.frameMs = stats::Estimate{.median = 20};
    for (const EventId event : {2, 3, 4}) timing.events[event].ms = stats::Estimate{.median = 4};
    // Profiled while the machine ran at half the speed: the stage is half of the event.
    profile.event = 2;
    profile.ms = stats::Estimate{.median = 8};
    stage.code.source = "first();\nsecond();";
    stage.ms = stats::Estimate{.median = 4};
    stage.costs.cost.arithmetic = 100;
    stage.costs.lines = {{.line = 1, .cost = {.arithmetic = 75}}, {.line = 2, .cost = {.arithmetic = 25}}};
  }

  static CallStream dispatches() {
    test::StreamBuilder b;
    const ObjectId module = b.make(Op::createShaderModule, {{"code", ""}});
    b.call(Op::createCommandEncoder);
    b.call(Op::beginComputePass, {Dict{}});
    for (int index = 0; index < 3; ++index) {
      b.call(Op::setPipeline,
             {b.make(Op::createComputePipeline, {{"layout", "auto"}, {"compute", Dict{{"module", module}}}})});
      b.call(Op::dispatchWorkgroups, {1});
    }
    b.call(Op::end);
    b.submit();
    return b.flat();
  }

  std::vector<test::WordedFinding> found() {
    const webgpu::Model model(stream);
    return test::wordedFindings({.model = model, .timing = timing, .shaders = {&profile, 1}});
  }

  CallStream stream = dispatches();
  measure::Timing timing;
  frame::ShaderProfile profile;
  frame::StageProfile& stage = profile.stages.emplace_back();
};

TEST_F(HotLines, ArePricedInAllThatRunThemAndRankByThat) {
  // Too short to be hot, where the other two are.
  timing.events[2].ms = stats::Estimate{.median = 0.8};
  timing.events[3].ms = stats::Estimate{.median = 10};
  timing.events[4].ms = stats::Estimate{.median = 1.2};
  const std::vector<test::WordedFinding> findings = found();
  EXPECT_THAT(findings.at(1).lines[0],
              HasSubstr("line 1 of the compute shader is 75% of its modelled cost, about 4.50 ms in the 3 dispatches"));
  EXPECT_EQ(std::pair(findings.at(0).event, findings.at(2).event), std::pair(3U, 4U));
}

TEST_F(HotLines, FollowAMeasurementThatDisagreesWithTheModel) {
  stage.checks.push_back({2, 2, 25, {{2, 25}}, stats::Estimate{.median = 90, .low = 85, .high = 95}});
  EXPECT_THAT(
      found().at(0).lines,
      ElementsAre(
          HasSubstr("(event 2)"), testing::_, testing::_,
          HasSubstr(
              "line 2 of the compute shader is 25% of its modelled cost and 90% of its measured time, about 5.40 ms"),
          "second();"));
  stage.checks[0].measuredPercent->low = 20;
  EXPECT_THAT(found().at(0).lines.at(3), HasSubstr("Hottest: line 1 "));
}

}  // namespace
}  // namespace framescope::advise
