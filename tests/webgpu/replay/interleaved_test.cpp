#include "support/scripted_gpu.hpp"

namespace framescope::webgpu {
namespace {

class Interleaved : public test::ScriptedGpu {};

TEST_F(Interleaved, ASlowPlaceInTheReplayIsNotBlamedOnAnEdit) {
  double lastEnd = 0;
  script.ms = [&](const test::PlayedWork&) {
    const bool isAfterPause = player.seconds() - lastEnd > script.overheadMs / 2000;
    const double ms = isAfterPause ? 1.5 : 1;
    lastEnd = player.seconds() + ms / 1000;
    return ms;
  };
  const test::DrawnFrame drawn({"solid"});
  const Event& draw = drawn.model.event(2);
  const std::string edited = std::string(test::kPlainVertex) + test::kPlainFragment + "// Only a comment.";
  const RevisionResult result =
      backend.measureRevision(drawn.model, draw, drawn.model.revise(draw, edited, "edit", {}), 5, progress);
  const stats::Ratio ratio = result.ratio.value_or(stats::Ratio{});
  EXPECT_FALSE(ratio.significant);
  EXPECT_NEAR(ratio.value, 1, 0.02);
}

}  // namespace
}  // namespace framescope::webgpu
