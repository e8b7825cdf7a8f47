#include "timeline/unit.hpp"

#include <random>
#include <vector>

#include <gtest/gtest.h>

namespace framescope::timeline {
namespace {

using Signatures = std::vector<uint32_t>;

/// The first submit of each unit follows a wait.
Signatures repeated(Signatures start, Signatures unit, size_t times) {
  unit[0] |= 1;
  for (size_t each = 0; each < times; ++each) start.insert(start.end(), unit.begin(), unit.end());
  return start;
}

TEST(Unit, IsTheWholeTokenThoughMostOfItsSubmitsAreAlike) {
  Signatures token(200, 2);
  token.push_back(4);
  Signatures seen = repeated({10, 12, 14}, token, 5);
  seen.insert(seen.end(), {3, 2, 2, 2});
  const Unit unit = findUnit(seen);
  EXPECT_EQ(std::tuple(unit.submits, unit.start, unit.sure), std::tuple(201U, 3U, true));
}

TEST(Unit, IsToldByItsWaitAloneWhereEverySubmitIsTheSame) {
  EXPECT_EQ(findUnit(repeated({}, Signatures(7, 2), 6)).submits, 7U);
}

TEST(Unit, IgnoresWaitsThatComeAtNoFixedPlace) {
  Signatures seen;
  std::mt19937 random(1);
  for (uint32_t index = 0; index < 300; ++index) seen.push_back(2 * (1 + index % 3) + (random() % 5 == 0 ? 1 : 0));
  EXPECT_EQ(findUnit(seen).submits, 3U);
}

TEST(Unit, IsNotSureOfLayersThatRepeatWithinTheFirstInference) {
  const Unit unit = findUnit(Signatures{3, 4, 6, 2, 4, 6, 2, 4, 6, 2, 4, 6});
  EXPECT_TRUE(unit.repeats);
  EXPECT_FALSE(unit.sure);
}

TEST(Unit, IsOneSubmitWhereNothingRepeats) {
  for (const Signatures& seen : {Signatures{}, Signatures{3}, Signatures{3, 4, 6, 8, 10}}) {
    EXPECT_EQ(findUnit(seen).submits, 1U);
    EXPECT_FALSE(findUnit(seen).repeats);
  }
}

TEST(Unit, IsFoundAfterAnyStartUp) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 200; ++trial) {
    Signatures start(random() % 20), unit(1 + random() % 40);
    for (uint32_t& each : start) each = 100 + 2 * (random() % 50);
    for (uint32_t& each : unit) each = 2 * (random() % 3);
    const Unit found = findUnit(repeated(start, unit, 30));
    ASSERT_EQ(std::pair(found.submits, found.start), std::pair(unit.size(), start.size() % unit.size()));
  }
}

}  // namespace

}  // namespace framescope::timeline
