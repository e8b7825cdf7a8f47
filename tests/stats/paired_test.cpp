#include "stats/paired.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include <gtest/gtest.h>

#include "stats/noise.hpp"
#include "stats/sampling.hpp"

namespace framescope::stats {
namespace {

/// A machine whose speed wanders, and on which another process stretches a quarter of the runs up to threefold.
class BusyMachine {
 public:
  explicit BusyMachine(uint32_t seed) : random_(seed) {}

  double time(double work) {
    slowness_ = std::clamp(slowness_ * std::exp(0.1 * (uniform() - 0.5)), 1.0, 3.0);
    return work * slowness_ * (1 + 0.1 * uniform()) * (uniform() < 0.25 ? 1 + 2 * uniform() : 1);
  }

  void addPairs(Pairs& pairs, double ratio, size_t count) {
    for (size_t pair = 0; pair < count; ++pair) {
      const bool baselineFirst = uniform() < 0.5;
      const double first = time(baselineFirst ? 1 : ratio), second = time(baselineFirst ? ratio : 1);
      pairs.add(baselineFirst ? first : second, baselineFirst ? second : first);
    }
  }

  Ratio measure(double ratio, size_t count) {
    Pairs pairs;
    addPairs(pairs, ratio, count);
    return pairedRatio(pairs).value();
  }

 private:
  double uniform() { return static_cast<double>(random_()) / 4294967296.0; }

  std::mt19937 random_;
  double slowness_ = 1.5;
};

void mark(std::vector<Ratio>& ratios) {
  std::vector<Ratio*> table(ratios.size());
  std::ranges::transform(ratios, table.begin(), [](Ratio& ratio) { return &ratio; });
  markDiscoveries(table);
}

TEST(SignedRank, CountsSignPatternsExactly) {
  EXPECT_DOUBLE_EQ(signedRankP(std::vector{1.0, 2.0, 3.0, 4.0, 5.0, 6.0}), 2.0 / 64);
  // Scores are 1 2 3 3 3 3. Of 64 patterns, two leave at most 1 on the negative side, and eight at most 3.
  EXPECT_DOUBLE_EQ(signedRankP(std::vector{-1.0, 2.0, 3.0, 4.0, 5.0, 6.0}), 4.0 / 64);
  EXPECT_DOUBLE_EQ(signedRankP(std::vector{1.0, 2.0, 3.0, 4.0, 5.0, -600.0}), 16.0 / 64);
  EXPECT_EQ(signedRankP(std::vector{0.0, 0.0, 0.0}), 1);
}

// In Student's table, 6.869 leaves 0.001 in the two tails for 5 degrees of freedom. That test has a fifth of the level.
TEST(PairedRatio, LetsAClearChangeCountWithFewPairs) {
  Pairs pairs;
  const double spread = 0.1, mean = 6.869 * spread / std::sqrt(5.0);
  for (const int side : {1, -1, 1, -1, 1, -1}) pairs.add(1, std::exp(mean + side * spread));
  EXPECT_NEAR(pairedRatio(pairs).value().p, 0.001 * 5, 1e-5);
}

TEST(PairedRatio, NeedsSixPairs) {
  EXPECT_FALSE(pairedRatio({{1, 1, 1, 1, 1}, {2, 2, 2, 2, 2}}));
  const Ratio ratio = pairedRatio({{1, 2, 3, 1, 2, 3}, {2, 4.1, 5.9, 2.02, 3.95, 6}}).value();
  EXPECT_NEAR(ratio.value, 2, 0.02);
  EXPECT_TRUE(ratio.significant);
}

TEST(PairedRatio, IntervalsHoldTheTruthOnABusyMachine) {
  BusyMachine machine(1);
  for (const size_t count : {6, 12, 40, 100}) {
    int held = 0;
    for (int run = 0; run < 400; ++run) {
      const Ratio ratio = machine.measure(0.6, count);
      held += ratio.low <= 0.6 && 0.6 <= ratio.high;
    }
    EXPECT_GE(held, 370) << count << " pairs";
  }
}

TEST(PairedRatio, FindsTenPercentOnABusyMachine) {
  BusyMachine machine(2);
  int found = 0;
  for (int run = 0; run < 100; ++run) found += machine.measure(1.1, 100).significant;
  EXPECT_GE(found, 90);
}

TEST(PairedRatio, OneTickIsNoEvidence) {
  const Ratio ratio = pairedRatio({std::vector(20, 3.0), std::vector(20, 4.0), 1}).value();
  EXPECT_FALSE(ratio.significant && ratio.low > 1.0001);
  EXPECT_NEAR(pairedRatio({std::vector(20, 10.0), std::vector(20, 0.0), 1}).value().value, 0.05, 1e-9);
}

TEST(PairedRatio, ASteadyOnePercentIsNotSignificant) {
  EXPECT_FALSE(pairedRatio({std::vector(30, 1.0), std::vector(30, 1.01)}).value().significant);
}

TEST(Discoveries, FollowBenjaminiAndHochberg) {
  // The thresholds are 0.01, 0.02, 0.03, 0.04 and 0.05. The third passes, and takes the second with it.
  std::vector<Ratio> ratios;
  for (const double p : {0.029, 0.6, 0.001, 0.045, 0.025}) ratios.push_back({{0.5, 0.4, 0.6}, p});
  mark(ratios);
  for (size_t index = 0; index < ratios.size(); ++index) EXPECT_EQ(ratios[index].significant, index % 2 == 0);
}

TEST(Discoveries, FewAreFalseEvenWhenSamplingAdapts) {
  BusyMachine machine(3);
  size_t falsely = 0, truly = 0;
  for (int table = 0; table < 10; ++table) {
    const auto truth = [](size_t cell) { return cell % 5 == 0 ? 0.8 : 1; };
    std::vector<Pairs> cells(30);
    std::vector<Question> questions(cells.size());
    std::vector<Ratio> ratios(cells.size());
    for (std::vector<size_t> open; !(open = mostOpen(questions, 2)).empty();) {
      for (const size_t cell : open) {
        machine.addPairs(cells[cell], truth(cell), 6);
        ratios[cell] = pairedRatio(cells[cell]).value();
        questions[cell] = {cells[cell].size(), openness(cells[cell], 0.05)};
      }
    }
    mark(ratios);
    for (size_t cell = 0; cell < cells.size(); ++cell) (truth(cell) == 1 ? falsely : truly) += ratios[cell].significant;
  }
  EXPECT_GE(truly, 57U);
  EXPECT_LE(falsely, 5U);
}

TEST(Sampling, GoesWhereTheAnswerIsOpen) {
  const std::vector<Question> questions{{20, 0.9}, {20, 3}, {8, 0.1}, {20, 1.5}, {kMostPairs, 9}};
  EXPECT_EQ(mostOpen(questions, 9), (std::vector<size_t>{1, 2, 3}));
}

TEST(Noise, TellsDriftFromJitter) {
  std::mt19937 random(4);
  std::vector<double> steady, slowing, jumpy;
  for (int run = 0; run < 80; ++run) {
    const double toss = static_cast<double>(random() % 1000) / 1000;
    steady.push_back(1 + 0.02 * toss);
    slowing.push_back(steady.back() * (run < 40 ? 1 : 1.5));
    jumpy.push_back(1 + 2 * toss);
  }
  EXPECT_FALSE(noiseOf(steady).value().drifted || noiseOf(steady).value().tooNoisy());
  EXPECT_TRUE(noiseOf(slowing).value().drifted && !noiseOf(slowing).value().tooNoisy());
  EXPECT_NEAR(noiseOf(slowing).value().drift, 0.5, 0.03);
  EXPECT_TRUE(!noiseOf(jumpy).value().drifted && noiseOf(jumpy).value().tooNoisy());
  EXPECT_FALSE(noiseOf(std::vector{1.0, 2.0}));
}

}  // namespace
}  // namespace framescope::stats
