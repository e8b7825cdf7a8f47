#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "support/stream_builder.hpp"
#include "webgpu/model/model.hpp"

namespace framescope::webgpu {
namespace {

/// `unused` is set first, and dispatches nothing.
std::string nameOfPassThatRuns(const std::vector<std::string>& pipelines, const std::string& label = "") {
  test::StreamBuilder b;
  b.call(Op::createCommandEncoder);
  b.call(Op::beginComputePass, {Dict{{"label", label}}});
  b.call(Op::setPipeline, {b.make(Op::createComputePipeline, {{"label", "unused"}})});
  for (const std::string& pipeline : pipelines) {
    b.call(Op::setPipeline, {b.make(Op::createComputePipeline, {{"label", pipeline}})});
    b.call(Op::dispatchWorkgroups, {1});
  }
  b.call(Op::end);
  b.submit();
  const CallStream flat = b.flat();
  const Model model(flat);
  return model.nameOf(model.event(1));
}

TEST(Describe, AComputePassIsNamedAfterAPipelineOnlyIfItRunsNoOther) {
  EXPECT_EQ(nameOfPassThatRuns({"blur"}), "blur");
  EXPECT_EQ(nameOfPassThatRuns({"blur", "blur"}), "blur");
  EXPECT_EQ(nameOfPassThatRuns({"embed", "attend", "project"}), "compute pass of 3 pipelines");
  EXPECT_EQ(nameOfPassThatRuns({"embed", ""}), "compute pass of 2 pipelines");
  EXPECT_EQ(nameOfPassThatRuns({}), "compute pass");
  EXPECT_EQ(nameOfPassThatRuns({"embed", "attend"}, "decoder"), "decoder");
}

}  // namespace
}  // namespace framescope::webgpu
