#include "measure/event_samples.hpp"

#include <cmath>
#include <random>

#include <gtest/gtest.h>

#include "support/stream_builder.hpp"
#include "webgpu/model/model.hpp"

namespace framescope::measure {
namespace {

constexpr double kStepMs = 0.065536;

class TwoPasses : public testing::Test {
 protected:
  static CallStream build() {
    test::StreamBuilder b;
    b.call(Op::createCommandEncoder);
    for (int pass = 0; pass < 2; ++pass) {
      b.call(Op::beginComputePass);
      b.call(Op::end);
    }
    b.call(Op::pushDebugGroup, {"empty"});
    b.call(Op::popDebugGroup);
    b.submit();
    return b.flat();
  }

  /// What a clock that rounds down says of the two passes, begun at random moments.
  EventSamples sampled(frame::TimeSample::Interval first, frame::TimeSample::Interval second) {
    EventSamples samples;
    for (int round = 0; round < 40; ++round) {
      const double phase = std::uniform_real_distribution(0.0, kStepMs)(random);
      const auto tick = [&](double ms) { return std::floor((ms + phase) / kStepMs) * kStepMs; };
      frame::TimeSample sample;
      for (const auto [start, ms] : {first, second})
        sample.intervals.emplace_back(frame::TimeSample::Interval{tick(start), tick(start + ms) - tick(start)});
      samples.addRound();
      samples.add({{1}, {2}}, sample);
    }
    return samples;
  }

  Timing summary(const EventSamples& samples) {
    Timing timing;
    summarise(model, samples, kStepMs, timing);
    return timing;
  }

  std::mt19937 random{1};
  CallStream stream = build();
  webgpu::Model model{stream};
};

TEST_F(TwoPasses, TheFrameOfOverlappingPassesIsNotTheirSum) {
  const Timing timing = summary(sampled({0, 4}, {3, 2}));
  EXPECT_NEAR(timing.frameMs.value().median, 5, kStepMs);
  EXPECT_LE(timing.events.at(2).ms.value().low, 2);
  EXPECT_GE(timing.events.at(2).ms.value().high, 2);
  EXPECT_EQ(timing.events.at(3).unmeasured, "it holds no GPU work");
}

TEST_F(TwoPasses, AShortEventHasNoTimeUntilItIsRepeated) {
  EventSamples samples = sampled({0, 4}, {4, 0.01});
  EXPECT_EQ(summary(samples).events.at(2).unmeasured, "it is too short for the GPU's clock");
  const RepeatPlan plan = planRepeats(model, samples, kStepMs);
  ASSERT_EQ(plan.passes.size(), 1U);
  samples.takeRepeated(sampled({0, 4}, {4, 0.01 * plan.passes.at(2)}), plan);
  EXPECT_NEAR(summary(samples).events.at(2).ms.value().median, 0.01, 0.001);
}

/// The machine is at half speed in each round by the toss of a coin, and in a fifth of them it changes between passes.
class WanderingMachine : public TwoPasses {
 protected:
  Timing timeOf(double lightMs, double heavyMs) {
    std::bernoulli_distribution slow(0.5), changes(0.2);
    std::uniform_real_distribution jitter(0.98, 1.02);
    EventSamples samples;
    for (int round = 0; round < 30; ++round) {
      const bool slowFirst = slow(random), slowSecond = slowFirst != changes(random);
      const double first = lightMs * (slowFirst ? 2 : 1) * jitter(random);
      const double second = heavyMs * (slowSecond ? 2 : 1) * jitter(random);
      samples.addRound();
      samples.add({{1}, {2}},
                  {.intervals = {frame::TimeSample::Interval{0, first}, frame::TimeSample::Interval{first, second}}});
    }
    return summary(samples);
  }
};

TEST_F(WanderingMachine, TwoEventsKeepTheirRatio) {
  int wrong = 0;
  for (int run = 0; run < 200; ++run) {
    const Timing timing = timeOf(10, 40);
    wrong += std::abs(timing.events.at(2).ms.value().median / timing.events.at(1).ms.value().median / 4 - 1) > 0.15;
  }
  EXPECT_LE(wrong, 10);
}

// Half of the rounds are slow, so the true median lies between the two speeds.
TEST_F(WanderingMachine, IntervalsStillHoldTheTrueMedianAndTheEstimate) {
  int missed = 0;
  for (int run = 0; run < 400; ++run) {
    const stats::Estimate light = timeOf(10, 40).events.at(1).ms.value();
    missed += light.low > 15 || light.high < 15;
    EXPECT_TRUE(light.low <= light.median && light.median <= light.high);
  }
  EXPECT_LE(missed, 20);
}

}  // namespace
}  // namespace framescope::measure
