#include "native/isa/statistics.hpp"

#include <gtest/gtest.h>

#include "base/json.hpp"

namespace framescope::native {
namespace {

// What driver 580.178 says on an H200, of a shader with a local array of 1,000 floats.
TEST(Statistics, NvidiasLocalMemoryIsScratchOfItsTrueSize) {
  Executable stage;
  readStatistics(stage, Json::parse(R"({"statistics": [{"name": "Register Count", "value": 16},
                                                       {"name": "Local Memory Size", "value": 68719480736}]})"),
                 {{"waveSlots", 0}});
  EXPECT_EQ(stage.figures.registers, 16U);
  EXPECT_EQ(stage.figures.scratchBytes, 1000 * sizeof(float));
  EXPECT_EQ(stage.statistics.at(1).second, 4000);
}

}  // namespace
}  // namespace framescope::native
