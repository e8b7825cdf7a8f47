#include "measure/timing.hpp"

#include <gmock/gmock.h>

#include "support/scripted_gpu.hpp"

namespace framescope::measure {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class ScriptedTiming : public test::ScriptedGpu {
 protected:
  static constexpr EventId kPass = 1, kLight = 2, kHeavy = 3;

  void plant(double light, double heavy) {
    script.ms = [=](const test::PlayedWork& work) { return work.label == "light" ? light : heavy; };
  }
  Timing time(const TimingOptions& options = {}) { return timeEvents(backend, drawn.model, options, progress); }

  test::DrawnFrame drawn{{"light", "heavy"}};
};

TEST_F(ScriptedTiming, FindsThePlantedTimesInsidePassesAndBySplittingThem) {
  plant(2, 8);
  for (const TimingMethod method : {TimingMethod::InsidePasses, TimingMethod::SplitPasses}) {
    const Timing timing = time({.method = method, .repeats = 20});
    EXPECT_EQ(timing.method, method);
    EXPECT_EQ(timing.repeats, 20U);
    EXPECT_NEAR(medianMs(timing, kLight), 2, 0.02);
    EXPECT_NEAR(medianMs(timing, kHeavy), 8, 0.08);
    EXPECT_NEAR(medianMs(timing, kPass), 10, 0.1);
    EXPECT_NEAR(timing.frameMs.value().median, 10, 0.1);
  }
}

TEST_F(ScriptedTiming, NoSampleShowsTheCompilingOrTheSlowStart) {
  script.compileMs = 500;
  plant(1, 1);
  EXPECT_LE(time().events.at(kHeavy).ms.value().max, 1.0101);

  // A real GPU's clock also rises, 0.15 s after the frame first runs.
  script.adapter.software = false;
  script.compileMs = 0;
  std::optional<double> risen;
  script.ms = [&](const test::PlayedWork& work) {
    if (work.label.empty()) return 12.0;
    risen = risen.value_or(player.seconds() + 0.15);
    return player.seconds() < risen ? 3.0 : 1.0;
  };
  EXPECT_LE(time().events.at(kHeavy).ms.value().max, 1.0101);
}

TEST_F(ScriptedTiming, RepeatsAsOftenAsFitsInThreeSecondsWithinLimits) {
  script.jitter = script.overheadMs = 0;
  plant(1, 1);
  EXPECT_EQ(time().repeats, 60U);
  // A round is two replays of 80 ms.
  plant(40, 40);
  EXPECT_EQ(time().repeats, 19U);
  plant(500, 500);
  EXPECT_EQ(time().repeats, 12U);
  EXPECT_EQ(time({.mostSeconds = 1}).repeats, 6U);
}

TEST_F(ScriptedTiming, RepeatsOnlyWhatIsTooShortForACoarseClock) {
  script.tickNs = 65'536;
  script.adapter.features = {"timestamp-query"};
  plant(0.01, 8);
  const Timing timing = time({.repeats = 20});
  EXPECT_EQ(timing.method, TimingMethod::SplitPasses);
  EXPECT_EQ(timing.clockStepNs, 65'536);
  EXPECT_GE(timing.events.at(kLight).repeated, 32U);
  EXPECT_NEAR(medianMs(timing, kLight), 0.01, 0.002);
  EXPECT_EQ(timing.events.at(kHeavy).repeated, 1U);
  EXPECT_THAT(timing.notes, Contains(HasSubstr("1 short event ran many times")));
  EXPECT_THAT([&] { time({.method = TimingMethod::InsidePasses}); },
              ThrowsMessage<Error>(HasSubstr("--timestamps split")));
}

TEST_F(ScriptedTiming, FallsBackOnTheWallClockAndSaysSo) {
  script.adapter.features.clear();
  plant(2, 8);
  const Timing timing = time();
  EXPECT_EQ(timing.method, TimingMethod::WallClock);
  EXPECT_NEAR(timing.frameMs.value().median, 10 + script.overheadMs, 0.1);
  EXPECT_FALSE(timing.events.at(kHeavy).ms);
  EXPECT_THAT(timing.notes, ElementsAre(HasSubstr("the adapter has no timestamp queries")));
  EXPECT_THAT([&] { time({.method = TimingMethod::SplitPasses}); },
              ThrowsMessage<Error>(HasSubstr("--timestamps none")));
}

TEST_F(ScriptedTiming, ARealGpuIsKeptBusyAndItsShortDrawsAreCalledRough) {
  script.adapter.software = false;
  double ballastMs = 0;
  script.ms = [&](const test::PlayedWork& work) {
    if (!work.label.empty()) return work.label == "light" ? 0.005 : 0.05;
    ballastMs += 12;
    return 12.0;
  };
  const Deadline whole = backend.deadline(0);
  const Timing timing = time();
  EXPECT_NEAR(ballastMs / 1000 / whole.elapsed(), 0.5, 0.1);
  EXPECT_TRUE(timing.events.at(kLight).rough);
  EXPECT_FALSE(timing.events.at(kHeavy).rough || timing.events.at(kPass).rough);
  EXPECT_THAT(timing.notes, Contains(HasSubstr("--timestamps split")));
}

}  // namespace
}  // namespace framescope::measure
