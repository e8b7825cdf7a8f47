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

}  // namespace
}  // namespace framescope::measure
