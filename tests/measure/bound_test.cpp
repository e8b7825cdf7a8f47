#include "measure/bound.hpp"

#include <gtest/gtest.h>

#include "webgpu/rewrite/experiments/experiment.hpp"

namespace framescope::measure {
namespace {

/// Ratios that are given are significant; every other experiment is skipped.
Bound boundFrom(const std::map<std::string_view, double>& ratios, std::string_view untried = {},
                std::optional<double> work = 1) {
  Analysis analysis;
  for (const frame::Experiment& experiment : webgpu::experiments()) {
    ExperimentResult& result = analysis.results.emplace_back(ExperimentResult{&experiment});
    Cell& cell = result.cells[1];
    cell.work = experiment.probes == frame::Probes::Textures ? work : 1;
    cell.untried = experiment.name == untried;
    if (const auto found = ratios.find(experiment.name); found != ratios.end())
      cell.ratio = stats::Ratio{{found->second, found->second - 0.15, found->second + 0.15}, 0, true};
  }
  return boundOf(analysis, {.id = 1});
}

TEST(Bound, IsThatOfTheFirstRuleThatHolds) {
  EXPECT_EQ(boundFrom({{"viewport-1x1", 0.52}, {"shader-flat", 0.6}}), Bound::Unclear);
  EXPECT_EQ(boundFrom({{"viewport-1x1", 0.6}, {"mipmaps", 0.7}}), Bound::Vertex);
  EXPECT_EQ(boundFrom({{"viewport-1x1", 0.1}, {"mipmaps", 0.7}, {"msaa-off", 0.3}, {"shader-flat", 0.1}}),
            Bound::Texture);
  EXPECT_EQ(boundFrom({{"viewport-1x1", 0.1}, {"mipmaps", 0.9}, {"msaa-off", 0.3}, {"shader-flat", 0.1}}),
            Bound::Bandwidth);
  EXPECT_EQ(boundFrom({{"viewport-1x1", 0.1}, {"resolution-half", 0.25}, {"shader-flat", 0.1}}), Bound::Fragment);
  EXPECT_EQ(boundFrom({{"viewport-1x1", 0.1}, {"resolution-half", 0.25}, {"shader-flat", 0.9}}), Bound::Unclear);
}

TEST(Bound, IsUnclearIfAnEarlierRuleWasNotTried) {
  EXPECT_EQ(boundFrom({{"viewport-1x1", 0.1}, {"shader-flat", 0.1}}, "textures-quarter"), Bound::Unclear);
  EXPECT_EQ(boundFrom({{"shader-flat", 0.1}}, "viewport-1x1"), Bound::Unclear);
}

TEST(Bound, IsTextureOnlyIfTheCountedWorkDoesNotExplainTheSaving) {
  const std::map<std::string_view, double> ratios{{"viewport-1x1", 0.1}, {"mipmaps", 0.7}, {"shader-flat", 0.1}};
  EXPECT_EQ(boundFrom(ratios, {}, 0.87), Bound::Fragment);
  EXPECT_EQ(boundFrom(ratios, {}, std::nullopt), Bound::Unclear);
}

}  // namespace
}  // namespace framescope::measure
