#include "report/figures.hpp"

#include <gmock/gmock.h>

#include "base/json.hpp"
#include "base/units.hpp"
#include "report/budget.hpp"
#include "report/watch.hpp"
#include "report/wrapped_text.hpp"

namespace framescope::report {
namespace {

TEST(Figures, RoundNothingSmallToZero) {
  EXPECT_EQ(shareText(1.0 / (1920 * 1080), 2), "<0.01%");
  EXPECT_EQ(shareText(0.342, 1), "34.2%");
  EXPECT_EQ(shareText(0, 0), "0%");
  EXPECT_EQ(ratioText(3.0 / 5000), "0.00060");
  EXPECT_EQ(ratioText(0.27), "0.27");
  EXPECT_EQ(partOfTimeText(0.05, 5), "0.250 ms");
  EXPECT_EQ(partOfTimeText(0.05, 0.005), "0.250 µs");
  EXPECT_EQ(partOfTimeText(1e-5, 0.005), "<0.001 µs");
}

TEST(Figures, ShowAnExcessThatRoundingHides) {
  const advise::Verdict verdict{{.key = "memoryBytes", .unit = advise::Limit::Unit::Bytes, .most = 8 << 20},
                                {(8 << 20) + 16}};
  EXPECT_THAT(verdictsText({verdict}), testing::HasSubstr("8.0 MiB, limit 8.0 MiB, over by 16 B"));
}

TEST(Figures, BlameNeitherSideForAFrameThatWaitsForTheDisplay) {
  const auto summaryAt = [](double gpuMs) {
    const Json frame{{"cpuTimeMs", 0.2}, {"gpuTimeMs", gpuMs}, {"intervalMs", 16.7}};
    return watchSummaryText({.api = "webgpu", .frames = {results::raw(frame)}});
  };
  EXPECT_THAT(summaryAt(0.5), testing::HasSubstr("neither limits"));
  EXPECT_THAT(summaryAt(16), testing::Not(testing::HasSubstr("neither limits")));
}

TEST(WrappedText, FillsEachLineFromTheIndent) { EXPECT_EQ(wrappedText("één two three", 2, 9), "één two\n  three"); }

}  // namespace
}  // namespace framescope::report
