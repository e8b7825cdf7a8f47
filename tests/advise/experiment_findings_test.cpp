// What is advised, given times and ratios that are made up so that the savings can be worked out by hand.
#include <memory>

#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "support/scene_builder.hpp"
#include "support/worded_findings.hpp"
#include "webgpu/model/open_capture.hpp"

namespace framescope::advise {
namespace {

/// A frame of 10 ms: one pass, event 1, with the draws 'terrain', 'trees' and 'sky', and then a dispatch.
class ExperimentFindings : public testing::Test {
 protected:
  static constexpr EventId kTerrain = 2, kTrees = 3, kSky = 4, kParticles = 6;

  void SetUp() override {
    test::SceneBuilder scene;
    scene.beginPass("main", scene.image("colour"));
    for (const char* label : {"terrain", "trees", "sky"}) scene.draw(scene.pipeline(label));
    scene.call(Op::end);
    scene.call(Op::beginComputePass, {Dict{{"label", "simulate"}}});
    scene.use(scene.computePipeline("particles", "@compute @workgroup_size(1) fn main() {}"));
    scene.call(Op::dispatchWorkgroups, {4});
    scene.call(Op::end);
    scene.submit();
    opened = std::make_unique<webgpu::OpenCapture>(capture::Capture{.stream = scene.stream});
    timing.frameMs = {.median = 10, .low = 10, .high = 10};
    for (const frame::Event& event : opened->model().events()) takes(event.id, 0.1);
    for (const frame::Experiment& experiment : opened->model().experiments())
      analysis.results.push_back({.experiment = &experiment, .cells = {{kTerrain, {}}, {kTrees, {}}, {kSky, {}}}});
    leaves("viewport-1x1", kTerrain, 0.1);
  }

  void takes(EventId event, double ms) { timing.events[event].ms = {.median = ms, .low = ms, .high = ms}; }

  measure::ExperimentResult& resultOf(std::string_view name) {
    return analysis.results.at(&analysis.result(name) - analysis.results.data());
  }

  static measure::Cell cellOf(double ratio, bool significant = true) {
    return {.ratio = stats::Ratio{{ratio, ratio - 0.05, ratio + 0.05}, 0.001, significant},
            .changed = "'grass'",
            .work = 1};
  }

  /// Says that an experiment leaves this share of a draw's time, give or take 0.05.
  measure::Cell& leaves(std::string_view name, EventId draw, double ratio, bool significant = true) {
    return resultOf(name).cells[draw] = cellOf(ratio, significant);
  }

  std::vector<test::WordedFinding> findings() const {
    return test::wordedFindings({opened->model(), {}, timing, analysis});
  }

  std::string advice() const {
    std::string text;
    for (const test::WordedFinding& finding : findings()) {
      text +=
          fmt::format("\n{}{}: {}", finding.kind, finding.atMost ? ", at most" : "", fmt::join(finding.lines, "\n  "));
    }
    return text;
  }

  std::unique_ptr<webgpu::OpenCapture> opened;
  measure::Timing timing;
  measure::Analysis analysis;
};

TEST_F(ExperimentFindings, WorkIsHotFromFivePercentOfTheFrameAndTheCostliestIsFirst) {
  takes(kTerrain, 0.49);
  takes(kSky, 0.5);
  takes(kParticles, 3);
  EXPECT_EQ(advice(), R"(
hot-dispatch, at most: particles (event 6): compute-bound; it takes 3.00 ms, 30% of the frame
  In simulate: 4x1x1 workgroups.
  `framescope shader FILE --event 6` shows which lines cost most.
hot-draw, at most: sky (event 4): it takes 0.500 ms, 5% of the frame
  In main: 3 vertices.)");
}

TEST_F(ExperimentFindings, TheFixForTheCauseLeadsThoughAnotherSavesMore) {
  takes(kTerrain, 8);
  leaves("resolution-half", kTerrain, 0.25);
  leaves("mipmaps", kTerrain, 0.5).pictureChange = {.identical = false, .visible = 0.025};
  leaves("textures-bc", kTerrain, 0.75).pictureChange.emplace();
  leaves("blend-off", kTerrain, 0.875);
  EXPECT_EQ(
      advice(),
      "\nhot-draw: terrain (event 2): texture-bound; generating mipmaps for 'grass' saves 4.00 ms (3.60 to 4.40), "
      "40% of the frame; 2.5% of pixels change visibly"
      R"(
  It takes 8.00 ms, 80% of the frame, in main: 3 vertices.
  Or: BC compression of 'grass' saves 2.00 ms (1.60 to 2.40), 20% of the frame; the picture is unchanged.
  Or: half the width and height for 'grass' saves 6.00 ms (5.60 to 6.40), 60% of the frame.)");
  const test::WordedFinding finding = findings().at(0);
  EXPECT_EQ(std::tuple(finding.event, finding.experiment, finding.basis),
            std::tuple(kTerrain, "mipmaps", Basis::Measured));
  EXPECT_DOUBLE_EQ(finding.savedMs.value_or(stats::Interval{}).value, 4);
}

TEST_F(ExperimentFindings, AFlatShaderGivesOnlyACeiling) {
  takes(kTerrain, 8);
  leaves("shader-flat", kTerrain, 0.25);
  analysis.counters[kTerrain] = {.vertices = 3, .primitives = 1, .fragments = 150, .pixels = 60};
  EXPECT_EQ(advice(),
            "\nhot-draw, at most: terrain (event 2): fragment-bound; a cheaper fragment shader saves at most 6.00 ms "
            "(5.60 to 6.40), 60% of the frame"
            R"(
  It takes 8.00 ms, 80% of the frame, in main: 3 vertices; 1 primitive, 150 fragments, overdraw 2.5x.
  `framescope shader FILE --event 2` shows which lines cost most.)");
}

TEST_F(ExperimentFindings, PointFilteringAndAChangeThatSpoilsThePictureAreEvidenceAndNotAdvice) {
  takes(kTerrain, 8);
  leaves("filter-point", kTerrain, 0.25).pictureChange.emplace();
  leaves("textures-quarter", kTerrain, 0.3).pictureChange = {.identical = false, .visible = 0.4};
  EXPECT_THAT(advice(),
              testing::StartsWith(
                  "\nhot-draw, at most: terrain (event 2): texture-bound; sampling less saves at most 6.00 ms"));
  EXPECT_THAT(advice(), testing::Not(testing::HasSubstr("Or:")));
  leaves("textures-half", kTerrain, 0.5).pictureChange = {.identical = false, .visible = 0.09};
  leaves("textures-bc", kTerrain, 0.7).pictureChange.emplace();
  EXPECT_EQ(findings().at(0).experiment, "textures-bc");
}

TEST_F(ExperimentFindings, TinyTrianglesLeadTheirDraw) {
  takes(kTerrain, 8);
  analysis.counters[kTerrain] = {.vertices = 300'000, .primitives = 100'000, .fragments = 4000};
  EXPECT_THAT(
      advice(),
      testing::StartsWith("\ntiny-triangles, at most: terrain (event 2): 100,000 triangles make only 4,000 fragments"));
  analysis.counters[kTerrain].triangles = false;
  EXPECT_EQ(findings().at(0).kind, "hot-draw");
}

TEST_F(ExperimentFindings, AChangeThatIsUnsureSlowerOrTinyIsNotAdvised) {
  takes(kTerrain, 1);
  leaves("mipmaps", kTerrain, 0.5, false);
  leaves("msaa-4x", kTerrain, 2);
  leaves("blend-off", kTerrain, 0.91);
  EXPECT_EQ(advice(),
            "\nhot-draw, at most: terrain (event 2): it takes 1.00 ms, 10% of the frame\n  In main: 3 vertices.");
}

TEST_F(ExperimentFindings, AdviceOnVerticesFollowsTheCounts) {
  takes(kTerrain, 8);
  leaves("viewport-1x1", kTerrain, 0.9);
  const auto adviceFor = [&](uint64_t vertices, uint64_t fragments) {
    analysis.counters[kTerrain] = {.vertices = vertices, .primitives = vertices / 3, .fragments = fragments};
    return advice();
  };
  EXPECT_THAT(adviceFor(36, 5), testing::AllOf(testing::HasSubstr("vertex-bound; it takes 8.00 ms"),
                                               testing::HasSubstr("fixed cost of any draw")));
  EXPECT_THAT(adviceFor(3000, 999), testing::HasSubstr("more primitives than fragments"));
  EXPECT_THAT(adviceFor(3000, 1000), testing::HasSubstr("Draw fewer vertices"));
}

TEST_F(ExperimentFindings, SmallSavingsInManyDrawsAddUpToOneChange) {
  for (const EventId draw : {kTerrain, kTrees, kSky}) takes(draw, 0.4);
  resultOf("blend-off").total = cellOf(0.5);
  resultOf("blend-off").totalOf = {kTerrain, kTrees, kSky};
  resultOf("blend-off").unseen = "the browser refused it";
  EXPECT_EQ(advice(),
            "\nframe-change: Over 3 draws: drawing without blending saves 0.600 ms (0.540 to 0.660), 6% of the frame; "
            "its picture is unknown, since the browser refused it");
}

TEST_F(ExperimentFindings, ASavingThatIsMostlyOneHotDrawsIsToldOnce) {
  takes(kTerrain, 8);
  leaves("blend-off", kTerrain, 0.5);
  resultOf("blend-off").total = cellOf(0.5);
  resultOf("blend-off").totalOf = {kTerrain, kTrees};
  EXPECT_THAT(findings(), testing::ElementsAre(testing::Field(&Finding::kind, "hot-draw")));
  leaves("blend-off", kTerrain, 0.7);
  EXPECT_THAT(findings(), testing::ElementsAre(testing::Field(&Finding::kind, "frame-change"), testing::_));
}

TEST_F(ExperimentFindings, RankingIsByTheTimeSavedAndCountedFindingsComeLast) {
  takes(kTerrain, 6);
  leaves("blend-off", kTerrain, 0.7);
  takes(kParticles, 3);
  std::vector<std::string_view> kinds;
  for (const Finding& finding : findingsOf({opened->model(), opened->habits(), timing, analysis}))
    kinds.push_back(finding.kind);
  EXPECT_THAT(kinds, testing::ElementsAre("hot-dispatch", "hot-draw", "unread-attachment"));
}

TEST_F(ExperimentFindings, AnErrorLeadsAndSpillsComeBeforeOtherCounts) {
  takes(kParticles, 3);
  const frame::Habits habits{.bindGroupsMade = 100, .missingUsages = {{}}};
  native::MachineCode code{.event = kParticles, .stages = {{.figures = {.spills = 4}}}};
  std::vector<std::string_view> kinds;
  for (const Finding& finding : findingsOf({opened->model(), habits, timing, analysis, {}, {&code, 1}}))
    kinds.push_back(finding.kind);
  EXPECT_THAT(kinds, testing::ElementsAre("missing-usage", "hot-dispatch", "spills", "bind-groups-in-frame"));
}

TEST_F(ExperimentFindings, ScalarSpillsAreFreeAndAQuarterOfTheWavesIsFew) {
  const auto found = [&](const native::Executable& stage) {
    const native::MachineCode code{.event = kParticles, .arch = "navi21", .stages = {stage}};
    std::string text;
    for (const auto& finding : test::wordedFindings({.model = opened->model(), .machineCode = {&code, 1}}))
      text += finding.lines[0];
    return text;
  };
  EXPECT_EQ(found({.figures = {.spills = 4, .spilledSgprs = 4}, .occupancy = {{5, 16}}}), "");
  EXPECT_EQ(
      found({.figures = {.spills = 7, .spilledSgprs = 4, .scratchBytes = 64}}),
      "The compute shader of event 6 ('particles') runs out of registers on navi21 (an estimate): 3 spills to memory.");
  EXPECT_THAT(found({.figures = {.vgprs = 8, .scratchBytes = 2048}}),
              testing::HasSubstr("keeps 2.0 KiB a wave in scratch"));
  EXPECT_THAT(found({.figures = {.vgprs = 256}, .occupancy = {{4, 16}}}),
              testing::HasSubstr("only 4 of 16 waves on navi21 (an estimate), with 256"));
}

}  // namespace
}  // namespace framescope::advise
