#include "measure/watch_comparison.hpp"

#include <random>

#include <gmock/gmock.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/json.hpp"
#include "report/watch.hpp"

namespace framescope::report {
namespace {

using measure::compareWatchRuns;
using testing::HasSubstr;
using testing::ThrowsMessage;

class WatchComparison : public testing::Test {
 protected:
  std::filesystem::path saved(const std::string& text) {
    std::filesystem::path path = folder_.path() / fmt::format("run é {}.json", ++files_);
    writeFile(path, asBytes(text));
    return path;
  }

  /// Times vary by up to 5%. A `gpuMs` of 0 is a run with no timer.
  Json run(const char* api, double gpuMs, int drawCalls, int frames = 60) {
    std::uniform_real_distribution<double> noise(0.95, 1.05);
    Json all = Json::array();
    for (int frame = 0; frame < frames; ++frame) {
      const double cpu = noise(random_), gpu = gpuMs * noise(random_);
      all.push_back({{"cpuTimeMs", cpu},
                     {"frameTimeMs", cpu + gpu},
                     {"drawCalls", drawCalls},
                     {"memoryBytes", 1024 * (frame + 1)},
                     {"shaderCompileMs", 40}});
      if (gpuMs > 0) all.back()["gpuTimeMs"] = gpu;
    }
    return {{"api", api}, {"frames", all}};
  }

  results::WatchComparison compare(const Json& a, const Json& b) {
    return compareWatchRuns(saved(toText(a)), saved(toText(b)));
  }

 private:
  TemporaryFolder folder_;
  int files_ = 0;
  std::mt19937 random_{1};
};

TEST_F(WatchComparison, GivesBOverA) {
  results::WatchComparison comparison = compare(run("webgl2", 9, 156), run("webgpu", 4, 39, 30));
  EXPECT_NEAR(comparison.runRatio.ratio.value_or(NAN), 0.5, 0.02);
  EXPECT_LT(comparison.runRatio.low.value_or(NAN), 0.5);
  EXPECT_GT(comparison.runRatio.high.value_or(NAN), 0.5);
  EXPECT_EQ(comparison.runRatio.significant, true);
  EXPECT_EQ(comparison.metrics["drawCalls"].runRatio.ratio.value_or(NAN), 0.25);
  EXPECT_EQ(comparison.metrics["memoryBytes"].b.value_or(results::Estimate{}).interval.median, 30 * 1024);
  EXPECT_EQ(comparison.metrics["cpuTimeMs"].runRatio.significant, false);
  EXPECT_FALSE(comparison.metrics["shaderCompileMs"].runRatio.ratio);
  const std::string text = watchComparisonText(comparison);
  EXPECT_THAT(text, testing::ContainsRegex("A: WebGL 2 +B: WebGPU"));
  EXPECT_THAT(text, testing::ContainsRegex("Draw calls +156 +39 +0.25"));
}

TEST_F(WatchComparison, DoubtsSmallDifferencesAndShortRuns) {
  EXPECT_EQ(compare(run("webgpu", 9, 1), run("webgpu", 9.7, 1)).runRatio.significant, false);
  EXPECT_EQ(compare(run("webgpu", 9, 1, 3), run("webgpu", 30, 1, 3)).runRatio.significant, false);
}

TEST_F(WatchComparison, GivesNoFrameRatioIfOnlyOneRunHasATimer) {
  results::WatchComparison comparison = compare(run("webgl", 0, 1), run("webgpu", 4, 1));
  EXPECT_FALSE(comparison.runRatio.ratio);
  EXPECT_FALSE(comparison.metrics["gpuTimeMs"].a);
  EXPECT_THAT(watchComparisonText(comparison), HasSubstr("Only one run has GPU times"));
}

TEST_F(WatchComparison, LeavesOutFramesWhoseGpuTimeWasDiscarded) {
  Json patchy = run("webgpu", 9, 1);
  for (const Json& frame : Json(run("webgpu", 0, 1, 100)["frames"])) patchy["frames"].push_back(frame);
  EXPECT_NEAR(compare(run("webgpu", 9, 1), patchy).runRatio.ratio.value_or(NAN), 1, 0.03);
}

TEST_F(WatchComparison, ReadsRunsAsShellsSaveThem) {
  const std::string text = "\r\n" + toText(run("webgpu", 4, 7), 2);
  std::string utf16 = "\xFF\xFE";
  for (const char character : text) utf16 += {character, '\0'};
  EXPECT_EQ(compareWatchRuns(saved("\xEF\xBB\xBF" + text), saved(utf16)).runRatio.ratio.value_or(NAN), 1);
}

TEST_F(WatchComparison, RefusesOtherFiles) {
  const std::filesystem::path good = saved(toText(run("webgpu", 4, 7)));
  const auto refuses = [&](const char* text, const char* why) {
    EXPECT_THAT([&] { compareWatchRuns(good, saved(text)); }, ThrowsMessage<Error>(HasSubstr(why))) << text;
  };
  refuses("", "not JSON");
  refuses("FSCOPE", "not JSON");
  refuses(R"({"api": "webgpu", "frames": [)", "cut off");
  refuses(R"({"events": []})", "names no API");
  refuses(R"({"api": "webgpu", "frames": 1})", "no frames");
  refuses(R"({"api": "webgpu", "frames": [1, null, {"cpuTimeMs": "2"}]})", "no frames");
}

}  // namespace
}  // namespace framescope::report
