#include "measure/timing.hpp"

#include <gmock/gmock.h>

#include "frame/open_capture.hpp"
#include "measure/browser_player.hpp"
#include "support/captured_page.hpp"

namespace framescope::measure {
namespace {

/// The real player, as a lesser device would show it. The flag that gives Chromium a software adapter also turns off
/// its rounding of timestamps, so the rounding is done here.
class LesserPlayer final : public Player {
 public:
  LesserPlayer(browser::Browser& browser, std::string_view withoutFeatures)
      : real_(browser), adapter_(real_.adapter()) {
    std::erase_if(adapter_.features,
                  [&](const std::string& name) { return name.find(withoutFeatures) != std::string::npos; });
  }
  const browser::AdapterInfo& adapter() const override { return adapter_; }
  void execute(std::span<const Call> calls) override { real_.execute(calls); }
  ProgramId load(std::span<const Call> calls) override { return real_.load(calls); }
  void release(ObjectId object) override { real_.release(object); }
  void release(ProgramId program) override { real_.release(program); }
  double run(std::span<const ProgramId> programs, const ReadHandler& onRead) override {
    return real_.run(programs, [&](Bytes timestamps) {
      for (size_t start = 0; start < timestamps.size(); start += 8) timestamps[start] = timestamps[start + 1] = 0;
      onRead(std::move(timestamps));
    });
  }

 private:
  BrowserPlayer real_;
  browser::AdapterInfo adapter_;
};

TEST(LesserDevices, AreTimedAsWellAsTheyAllow) {
  browser::Browser browser({.adapter = browser::AdapterChoice::Software, .quiet = true});
  const TemporaryFolder folder;
  const frame::OpenCapture capture(
      test::capturePage(browser, FRAMESCOPE_SOURCE_DIR "/tests/pages/planted.html?size=96", 1, folder));
  constexpr EventId kShortDispatch = 3, kCopy = 4, kHeavyDraw = 9;
  Progress progress;

  Session coarse(std::make_unique<LesserPlayer>(browser, "inside-passes"));
  const Timing split = timeEvents(coarse, capture.model(), {.repeats = 20}, progress);
  EXPECT_EQ(split.method, TimingMethod::SplitPasses);
  EXPECT_EQ(split.clockStepNs, 65'536);
  EXPECT_GT(split.events.at(kShortDispatch).repeated, 1U);
  // The dispatch doubles its own work, so its repeats would take seconds if they fed on each other.
  EXPECT_LT(split.events.at(kShortDispatch).ms.value().median, split.events.at(kHeavyDraw).ms.value().median / 4);
  EXPECT_GT(split.events.at(kCopy).repeated + !split.events.at(kCopy).ms, 1U);
  EXPECT_EQ(split.events.at(kHeavyDraw).repeated, 1U);

  Session clockless(std::make_unique<LesserPlayer>(browser, "timestamp"));
  const Timing wall = timeEvents(clockless, capture.model(), {.repeats = 6}, progress);
  EXPECT_EQ(wall.method, TimingMethod::WallClock);
  EXPECT_FALSE(wall.events.at(kHeavyDraw).ms);
  EXPECT_THAT(wall.notes, testing::ElementsAre(testing::HasSubstr("the adapter has no timestamp queries")));
  EXPECT_GT(wall.frameMs.value().median, 0);
}

}  // namespace
}  // namespace framescope::measure
