#include "stats/estimate.hpp"

#include <cmath>
#include <numeric>
#include <random>
#include <vector>

#include <gtest/gtest.h>

namespace framescope::stats {
namespace {

TEST(Estimate, SummarisesUnsortedSamples) {
  const Estimate result = estimate(std::vector<double>{4, 100, 1, 3, 2, 10});
  EXPECT_EQ(result.median, 3.5);
  EXPECT_EQ(result.min, 1);
  EXPECT_EQ(result.mean, 20);
  EXPECT_EQ(result.max, 100);
  EXPECT_EQ(result.count, 6U);
}

TEST(Estimate, UsesTheRanksOfTheSignTest) {
  const std::vector<std::pair<int, int>> lowRanks{{1, 1}, {5, 1}, {6, 1}, {9, 2}, {20, 6}, {100, 40}, {10000, 4902}};
  for (const auto& [count, rank] : lowRanks) {
    std::vector<double> ranks(count);
    std::iota(ranks.begin(), ranks.end(), 1);
    EXPECT_EQ(estimate(ranks).low, rank) << count;
    EXPECT_EQ(estimate(ranks).high, count + 1 - rank) << count;
  }
}

TEST(Estimate, IntervalCoversTheMedianOfSkewedSamples) {
  constexpr int kTrials = 4000;
  std::mt19937_64 random(1);
  std::lognormal_distribution<double> skewed(0, 1.5);  // Its median is 1.
  for (const size_t count : {kLeastCount, size_t{20}, size_t{51}}) {
    int covered = 0;
    for (int trial = 0; trial < kTrials; ++trial) {
      std::vector<double> samples(count);
      for (double& sample : samples) sample = skewed(random);
      const Estimate result = estimate(samples);
      covered += result.low <= 1 && 1 <= result.high ? 1 : 0;
    }
    EXPECT_GE(covered, 0.945 * kTrials) << count;
    EXPECT_LE(covered, 0.985 * kTrials) << count;
  }
}

TEST(Estimate, RefusesNoSamplesAndNan) {
  EXPECT_THROW(estimate({}), std::invalid_argument);
  EXPECT_THROW(estimate(std::vector<double>{1, std::nan("")}), std::invalid_argument);
}

}  // namespace
}  // namespace framescope::stats
