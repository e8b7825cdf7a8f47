#include "report/budget.hpp"

#include <gmock/gmock.h>

#include "base/error.hpp"

namespace framescope::report {
namespace {

TEST(Budget, ReadsSizesAndComments) {
  const Budget budget =
      Budget::parse(R"({"memoryBytes": "1.5 MiB", /* decimal */ "uploadBytes": "2kB", "passMs": {"sky": 0.5}})", "b");
  ASSERT_EQ(budget.limits.size(), 3U);
  EXPECT_EQ(budget.limits[0].most, 1'572'864);
  EXPECT_EQ(budget.limits[1].most, 2000);
  EXPECT_EQ(budget.limits[2].name, "sky");
  EXPECT_TRUE(budget.needsTiming());
}

TEST(Budget, RefusesWhatWouldGateNothing) {
  const std::pair<const char*, const char*> cases[] = {{R"({"Draws": 5})", "unknown key"},
                                                       {R"({"draws": 5, "draws": 900})", "twice"},
                                                       {R"({"draws": "5"})", "whole number"},
                                                       {R"({"draws": 1.5})", "whole number"},
                                                       {R"({"frameMs": -1})", "milliseconds"},
                                                       {R"({"frameMs": null})", "milliseconds"},
                                                       {R"({"memoryBytes": "1,5 MiB"})", "size"},
                                                       {R"({"passMs": 2})", "each pass"},
                                                       {"{}", "no limit"},
                                                       {"[1]", "one object"},
                                                       {"{\"draws\": 5,\n}", "line 2"},
                                                       {"", "not valid JSON"},
                                                       {R"({"frameMs": 1e999})", "not valid JSON"}};
  for (const auto& each : cases) {
    EXPECT_THAT([&] { Budget::parse(each.first, "b.json"); },
                testing::ThrowsMessage<Error>(testing::HasSubstr(each.second)))
        << each.first;
  }
}

}  // namespace
}  // namespace framescope::report
