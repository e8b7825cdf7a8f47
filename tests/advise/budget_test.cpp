#include <gmock/gmock.h>

#include "advise/verdicts.hpp"
#include "base/error.hpp"
#include "support/scene_builder.hpp"
#include "webgpu/model/open_capture.hpp"

namespace framescope::advise {
namespace {

TEST(Budget, ReadsSizesAndComments) {
  const Budget budget =
      Budget::parse(R"({"memoryBytes": "1.5 MiB", /* decimal */ "uploadBytes": "2kB", "passMs": {"sky": 0.5}})", "b");
  ASSERT_EQ(budget.limits.size(), 3U);
  EXPECT_EQ(budget.limits[0].most, 1'572'864);
  EXPECT_EQ(budget.limits[1].most, 2000);
  EXPECT_EQ(budget.limits[2].name, "sky");
  EXPECT_TRUE(budget.needs(Limit::Needs::Timing));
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

/// Two frames: 'main' with two draws and an upload of 8 bytes, and then with one draw and 4 bytes.
webgpu::OpenCapture twoFrames() {
  test::SceneBuilder scene;
  const ObjectId camera = scene.make(Op::createBuffer, {{"size", 8}, {"usage", 0}});
  const auto colour = scene.image("colour");
  for (const size_t draws : {2, 1}) {
    scene.beginPass("main", colour);
    for (size_t draw = 0; draw < draws; ++draw) scene.draw(scene.pipeline("paint"));
    scene.call(Op::end);
    scene.submit();
    scene.stream.frame.push_back({Op::writeBuffer, ObjectId::None, {camera, 0, Blob(Bytes(4 * draws))}});
    scene.stream.frame.push_back({Op::endFrame});
    if (draws == 2) scene.call(Op::createCommandEncoder);
  }
  return webgpu::OpenCapture(capture::Capture{.stream = scene.stream});
}

TEST(Budget, CountsTheWorstFrameAndTimesTheMeanOne) {
  const webgpu::OpenCapture capture = twoFrames();
  measure::Timing timing{.method = measure::TimingMethod::InsidePasses, .frameMs = {{.median = 10}}};
  timing.events[1].ms = {.median = 6};
  timing.events[4].ms = {.median = 2};
  const Budget budget =
      Budget::parse(R"({"draws": 1, "passes": 1, "uploadBytes": 8, "bufferBytes": 7, "memoryBytes": 300,
                                          "frameMs": 5, "passMs": {"main": 3.9}})",
                    "b");
  std::string verdicts;
  for (const Verdict& each : checkBudget(budget, {&capture, &timing}))
    verdicts += fmt::format("{}{} ", each.actual.value, each.passed() ? "" : "!");
  EXPECT_EQ(verdicts, "2! 1 8 8! 264 5 4! ");
  timing.method = measure::TimingMethod::WallClock;
  EXPECT_THROW(checkBudget(budget, {&capture, &timing}), Error);
  EXPECT_THROW(Budget::parse(R"({"passMs": {"sky": 1}})", "b").checkNames(capture.model()), Error);
}

}  // namespace
}  // namespace framescope::advise
