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

TEST(Budget, ReadsAmountsAsPeopleTypeThem) {
  const std::pair<std::string, double> sizes[] = {{"256 KB", 256'000},     {"2mb", 2'000'000},  {" 3 Gb ", 3e9},
                                                  {"64k", 64'000},         {"256kib", 262'144}, {"2 Mi", 2'097'152},
                                                  {".5 GiB", 536'870'912}, {"4.35 kB", 4350},   {"1024", 1024},
                                                  {"12 bytes", 12},        {"1 Megabyte", 1e6}, {"8\u00a0MB", 8e6}};
  for (const auto& [text, bytes] : sizes)
    EXPECT_EQ(Budget::parse(R"({"uploadBytes": ")" + text + "\"}", "b").limits[0].most, bytes) << text;
  EXPECT_EQ(Budget::parse(R"({"frameMs": "16.5 ms"})", "b").limits[0].most, 16.5);
  for (const std::string text : {"MB", "1,024 KB", "1 024", "-1 MB", "2 Mbit", "inf", "1e308 GB", "1 MB each", ""})
    EXPECT_THROW(Budget::parse(R"({"uploadBytes": ")" + text + "\"}", "b"), Error) << text;
  EXPECT_THROW(Budget::parse(R"({"frameMs": "1 s"})", "b"), Error);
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
