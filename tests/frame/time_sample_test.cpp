#include "frame/time_sample.hpp"

#include <gtest/gtest.h>

namespace framescope::frame {
namespace {

/// Event N is the Nth pair of milliseconds, in the submit beside it.
TimeSample sampled(const std::vector<std::array<uint32_t, 3>>& passes) {
  std::vector<Span> spans;
  std::vector<uint64_t> ns;
  for (const auto& [begin, end, submit] : passes) {
    const auto index = static_cast<uint32_t>(ns.size());
    spans.push_back({index / 2 + 1, index, index + 1, submit});
    ns.insert(ns.end(), {uint64_t{begin} * 1'000'000, uint64_t{end} * 1'000'000});
  }
  return sampleOf(spans, ns);
}

TEST(TimeSample, LeavesOutWaitsBetweenSubmitsButNotWithinOne) {
  const TimeSample sample = sampled({{10, 12, 0}, {13, 14, 0}, {20, 21, 1}, {51, 54, 3}});
  EXPECT_EQ(sample.totalMs, 8);
  EXPECT_EQ(sample.betweenSubmitsMs, 36);
  EXPECT_EQ(sample.intervals.at(1).value().startMs, 3);
  EXPECT_EQ(sample.intervals.at(3).value().startMs, 5);
  EXPECT_EQ(sample.intervals.at(3).value().ms, 3);
}

TEST(TimeSample, CountsOverlappingSubmitsOnce) {
  const TimeSample sample = sampled({{10, 20, 0}, {30, 33, 1}, {12, 31, 2}});
  EXPECT_EQ(sample.totalMs, 23);
  EXPECT_EQ(sample.betweenSubmitsMs, 0);
}

TEST(TimeSample, HasNoTimeWhereTheClockFailed) {
  const TimeSample sample = sampled({{0, 0, 0}, {9, 8, 1}, {20, 21, 2}});
  EXPECT_FALSE(sample.intervals.at(0) || sample.intervals.at(1));
  EXPECT_EQ(sample.totalMs, 1);
  EXPECT_FALSE(sampled({{0, 0, 0}}).totalMs);
}

}  // namespace
}  // namespace framescope::frame
