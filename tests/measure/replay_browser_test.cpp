#include "measure/replay_browser.hpp"

#include <gtest/gtest.h>

#include "support/stream_builder.hpp"

namespace framescope::measure {
namespace {

bool mayReplayInCompatibilityMode(const char* feature) {
  test::StreamBuilder b;
  const ObjectId device = b.make(Op::requestDevice, {{"requiredFeatures", Array{feature}}});
  b.make(Op::createBuffer, {{"size", 4}, {"usage", frame::buffer_usage::kStorage}}, device);
  return optionsFor(webgpu::OpenCapture(capture::Capture{.stream = b.stream}), {}).allowsCompatibilityMode;
}

TEST(ReplayBrowser, ACoreDevicesCaptureNeedsACoreAdapter) {
  EXPECT_FALSE(mayReplayInCompatibilityMode("core-features-and-limits"));
  EXPECT_TRUE(mayReplayInCompatibilityMode("shader-f16"));
}

}  // namespace
}  // namespace framescope::measure
