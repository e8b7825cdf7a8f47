#include <gtest/gtest.h>

#include "support/stream_builder.hpp"
#include "webgpu/model/open_capture.hpp"

namespace framescope::webgpu {
namespace {

bool mayReplayInCompatibilityMode(const char* feature) {
  test::StreamBuilder b;
  const ObjectId device = b.make(Op::requestDevice, {{"requiredFeatures", Array{feature}}});
  b.make(Op::createBuffer, {{"size", 4}, {"usage", buffer_usage::kStorage}}, device);
  return OpenCapture(capture::Capture{.stream = b.stream}).replayOptions({}).allowsCompatibilityMode;
}

TEST(ReplayBrowser, ACoreDevicesCaptureNeedsACoreAdapter) {
  EXPECT_FALSE(mayReplayInCompatibilityMode("core-features-and-limits"));
  EXPECT_TRUE(mayReplayInCompatibilityMode("shader-f16"));
}

}  // namespace
}  // namespace framescope::webgpu
