#include "native/tools.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/error.hpp"

namespace framescope::native {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Pair;

TEST(Tools, MacOsGetsDawnsOwnMetalTrace) {
  const ToolSetup setup = setUpTool({Tool::Xcode, 2, "/out/webgpu"}, System::MacOs);
  EXPECT_THAT(setup.environment, Contains(Pair("MTL_CAPTURE_ENABLED", "1")));
  EXPECT_THAT(setup.environment, Contains(Pair("DAWN_TRACE_FILE_BASE", "/out/webgpu")));
  EXPECT_THROW(setUpTool({Tool::RenderDoc}, System::MacOs), Error);
  EXPECT_THROW(setUpTool({Tool::Xcode}, System::Linux), Error);
}

TEST(Tools, MesaWatchesTheFileThatTheLayerMakes) {
  const ToolSetup setup = setUpTool({Tool::Rgp, 1, "/out/webgpu", "/work"}, System::Linux);
  EXPECT_EQ(setup.environment.at("MESA_VK_TRACE"), "rgp");
  EXPECT_EQ(setup.environment.at("MESA_VK_TRACE_TRIGGER"), setup.environment.at("FRAMESCOPE_BRIDGE_TRIGGER"));
}

TEST(Tools, OnlyMesaGetsFramesToTryAgainOn) {
  const ToolSetup setup = setUpTool({Tool::Rgp, 1, "/out/webgpu", "/work"}, System::Linux);
  EXPECT_GT(setup.spareFrames, 0U);
  EXPECT_EQ(setup.environment.at("FRAMESCOPE_BRIDGE_SPARE_FRAMES"), std::to_string(setup.spareFrames));
  EXPECT_EQ(setup.environment.at("FRAMESCOPE_BRIDGE_FRAMES"), "1");
  EXPECT_EQ(setUpTool({Tool::None, 1, "/out/webgpu", "/work"}, System::Linux).spareFrames, 0U);
}

TEST(Tools, NsightWarnsThatTheWholeSandboxIsOff) {
  const ToolSetup setup = setUpTool({Tool::Nsight}, System::Windows);
  EXPECT_THAT(setup.flags, Contains("--no-sandbox"));
  EXPECT_THAT(setup.warnings, Contains(HasSubstr("browser's sandbox off")));
}

}  // namespace
}  // namespace framescope::native
