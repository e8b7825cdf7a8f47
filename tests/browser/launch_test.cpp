#include "browser/launch.hpp"

#include <gmock/gmock.h>

#include "base/process.hpp"
#include "browser/adapter.hpp"

namespace framescope::browser {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

TEST(Launch, TheWatchdogIsOffOnlyForASoftwareAdapter) {
  EXPECT_THAT(launchArguments({}, false), Not(Contains("--disable-gpu-watchdog")));
  EXPECT_THAT(launchArguments({}, true), Contains("--disable-gpu-watchdog"));
}

TEST(Launch, OnlyAReplayOnASoftwareAdapterGoesWithoutTheGpuCompositor) {
  const auto without = Contains("--disable-gpu-compositing");
  EXPECT_THAT(launchArguments({.offScreen = true}, true), without);
  EXPECT_THAT(launchArguments({.offScreen = true}, false), Not(without));
  EXPECT_THAT(launchArguments({}, true), Not(without));
}

TEST(Launch, AWindowUnderWaylandGoesThroughX11IfThereIsOne) {
  Options options{.headed = true, .environment = {{"WAYLAND_DISPLAY", "wayland-0"}, {"DISPLAY", ":0"}}};
  EXPECT_THAT(launchArguments(options, false, System::Linux), Contains("--ozone-platform=x11"));
  options.environment["DISPLAY"] = "";
  EXPECT_THAT(launchArguments(options, false, System::Linux), Not(Contains("--ozone-platform=x11")));
}

TEST(Launch, EachSystemGetsItsOwnFlags) {
  EXPECT_THAT(launchArguments({}, false, System::Windows),
              testing::IsSupersetOf({"--edge-skip-compat-layer-relaunch", "--do-not-de-elevate"}));
  EXPECT_THAT(launchArguments({}, false, System::MacOs), Contains("--use-angle=metal"));
  for (const System system : {System::Windows, System::MacOs}) {
    for (const bool software : {false, true})
      EXPECT_THAT(launchArguments({}, software, system), Not(Contains(HasSubstr("ulkan"))));
  }
}

TEST(Launch, ExperimentsAreHiddenFromPagesUnlessAskedFor) {
  const auto hidden = Contains(HasSubstr("allow_unsafe_apis"));
  EXPECT_THAT(launchArguments(forPages({}), false), hidden);
  EXPECT_THAT(launchArguments(forPages({.extraArguments = {"--enable-unsafe-webgpu"}}), false), Not(hidden));
  EXPECT_THAT(launchArguments({}, false), Not(hidden));
}

TEST(Adapter, ABrowserFromBeforeCompatibilityModeIsNotTakenToBeInIt) {
  AdapterInfo adapter;
  EXPECT_FALSE(adapter.onlyCompatibilityMode());
  adapter.limits["maxStorageBuffersInVertexStage"] = 0;
  EXPECT_TRUE(adapter.onlyCompatibilityMode());
  adapter.features = {"core-features-and-limits"};
  EXPECT_FALSE(adapter.onlyCompatibilityMode());
}

}  // namespace
}  // namespace framescope::browser
