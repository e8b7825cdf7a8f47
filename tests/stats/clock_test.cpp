#include "stats/clock.hpp"

#include <random>
#include <vector>

#include <gtest/gtest.h>

namespace framescope::stats {
namespace {

/// Forty readings, up to `longestGapNs` apart, of a clock that has run for months.
std::vector<uint64_t> readClock(double step, uint64_t longestGapNs, uint64_t seed) {
  std::mt19937_64 random(seed);
  std::vector<uint64_t> timestamps;
  uint64_t now = 0;
  for (int i = 0; i < 40; ++i) {
    now += random() % longestGapNs;
    const auto ticks = static_cast<uint64_t>(static_cast<double>(now) / step);
    timestamps.push_back(12'345'678'901'234'567 + static_cast<uint64_t>(static_cast<double>(ticks) * step));
  }
  return timestamps;
}

TEST(ClockStep, FindsWholeAndFractionalTicks) {
  for (const double step : {1.0, 10.0, 32.0, 1000.0 / 24, 1000 / 19.2, 1000.0 / 12, 1000.0, 65536.0}) {
    for (const uint64_t longestGap : {50'000, 3'000'000}) {
      for (uint64_t seed = 0; seed < 20; ++seed) {
        EXPECT_NEAR(clockStep(readClock(step, longestGap, seed)), step, step * 0.001) << longestGap << ' ' << seed;
      }
    }
  }
}

TEST(ClockStep, IgnoresOrderAndRepeats) { EXPECT_EQ(clockStep(std::vector<uint64_t>{7000, 2000, 2000, 4000}), 1000); }

TEST(ClockStep, IsUnknownUntilTheClockMoves) {
  EXPECT_EQ(clockStep({}), 0);
  EXPECT_EQ(clockStep(std::vector<uint64_t>{5, 5}), 0);
}

}  // namespace
}  // namespace framescope::stats
