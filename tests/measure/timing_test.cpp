#include "measure/timing.hpp"

#include <cstring>

#include <gmock/gmock.h>

#include "support/captured_page.hpp"
#include "webgpu/model/open_capture.hpp"
#include "webgpu/replay/browser_player.hpp"

namespace framescope::measure {
namespace {

/// The real player, as another device would show it. The flag that gives Chromium a software adapter also turns off its
/// rounding of timestamps, so they are changed here.
class PosingPlayer final : public Player {
 public:
  PosingPlayer(browser::Browser& browser, browser::AdapterInfo adapter, uint64_t (*clock)(uint64_t))
      : real_(browser), adapter_(std::move(adapter)), clock_(clock) {}
  const browser::AdapterInfo& adapter() const override { return adapter_; }
  void execute(std::span<const Call> calls) override { real_.execute(calls); }
  ProgramId load(std::span<const Call> calls) override { return real_.load(calls); }
  void limitWaits(std::chrono::milliseconds limit) override { real_.limitWaits(limit); }
  void restart() override { real_.restart(); }
  void release(ObjectId object) override { real_.release(object); }
  void release(ProgramId program) override { real_.release(program); }
  double run(std::span<const ProgramId> programs, const ReadHandler& onRead) override {
    bool timed = false;
    const double ms = real_.run(programs, [&](Bytes timestamps) {
      timed = true;
      for (size_t start = 0; start < timestamps.size(); start += 8) {
        uint64_t ns = 0;
        std::memcpy(&ns, &timestamps[start], 8);
        ns = clock_(ns);
        std::memcpy(&timestamps[start], &ns, 8);
      }
      onRead(std::move(timestamps));
    });
    if (!timed) untimedMs += ms;
    return ms;
  }

  double untimedMs = 0;

 private:
  BrowserPlayer real_;
  browser::AdapterInfo adapter_;
  uint64_t (*clock_)(uint64_t);
};

std::unique_ptr<Player> lesserPlayer(browser::Browser& browser, std::string_view withoutFeatures) {
  browser::AdapterInfo adapter = browser.adapter();
  std::erase_if(adapter.features,
                [&](const std::string& name) { return name.find(withoutFeatures) != std::string::npos; });
  return std::make_unique<PosingPlayer>(browser, adapter, [](uint64_t ns) { return ns / 65'536 * 65'536; });
}

TEST(FastDevicesInBrowser, AreKeptBusyAndTheirShortDrawsAreCalledRough) {
  browser::Browser browser({.adapter = browser::AdapterChoice::Software, .quiet = true});
  const TemporaryFolder folder;
  const webgpu::OpenCapture capture(
      test::capturePage(browser, FRAMESCOPE_SOURCE_DIR "/tests/pages/planted.html?size=16", 1, folder));
  constexpr EventId kLoneDispatch = 3, kPass = 5, kLightDraw = 7;
  browser::AdapterInfo adapter = browser.adapter();
  adapter.software = false;
  auto player = std::make_unique<PosingPlayer>(browser, adapter, [](uint64_t ns) { return ns / 1000; });
  const PosingPlayer& fast = *player;
  Session session(std::move(player));
  Progress progress;
  const Timing timing = timeEvents(session, capture.model(), {.repeats = 12}, progress);
  EXPECT_GT(fast.untimedMs, 90);
  EXPECT_TRUE(timing.events.at(kLightDraw).rough);
  EXPECT_FALSE(timing.events.at(kLoneDispatch).rough || timing.events.at(kPass).rough);
  EXPECT_THAT(timing.notes, testing::Contains(testing::HasSubstr("--timestamps split")));
}

TEST(LesserDevicesInBrowser, AreTimedAsWellAsTheyAllow) {
  browser::Browser browser({.adapter = browser::AdapterChoice::Software, .quiet = true});
  const TemporaryFolder folder;
  const webgpu::OpenCapture capture(
      test::capturePage(browser, FRAMESCOPE_SOURCE_DIR "/tests/pages/planted.html?size=96", 1, folder));
  constexpr EventId kShortDispatch = 3, kCopy = 4, kHeavyDraw = 9;
  Progress progress;

  Session coarse(lesserPlayer(browser, "inside-passes"));
  const Timing split = timeEvents(coarse, capture.model(), {.repeats = 20}, progress);
  EXPECT_EQ(split.method, TimingMethod::SplitPasses);
  EXPECT_EQ(split.clockStepNs, 65'536);
  EXPECT_GT(split.events.at(kShortDispatch).repeated, 1U);
  // The dispatch doubles its own work, so its repeats would take seconds if they fed on each other.
  EXPECT_LT(split.events.at(kShortDispatch).ms.value().median, split.events.at(kHeavyDraw).ms.value().median / 4);
  EXPECT_GT(split.events.at(kCopy).repeated + !split.events.at(kCopy).ms, 1U);
  EXPECT_EQ(split.events.at(kHeavyDraw).repeated, 1U);

  Session clockless(lesserPlayer(browser, "timestamp"));
  const Timing wall = timeEvents(clockless, capture.model(), {.repeats = 6}, progress);
  EXPECT_EQ(wall.method, TimingMethod::WallClock);
  EXPECT_FALSE(wall.events.at(kHeavyDraw).ms);
  EXPECT_THAT(wall.notes, testing::ElementsAre(testing::HasSubstr("the adapter has no timestamp queries")));
  EXPECT_GT(wall.frameMs.value().median, 0);
}

}  // namespace
}  // namespace framescope::measure
