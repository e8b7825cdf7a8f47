#pragma once

#include <cstdint>
#include <string_view>

// What the program and the code that it loads into the browser agree on.
namespace framescope::protocol {

/// The debug marker that stands between two frames. web/probe/bridge inserts it.
inline constexpr std::string_view kFrameMarker = "framescope:frame";
/// WebGL has no markers, so there it is a copy of so many texels to this place in a square texture.
struct MarkerCopy {
  uint32_t side = 32, x = 19, y = 7, width = 5, height = 23;
};
inline constexpr MarkerCopy kMarkerCopy;

/// Begins the label of a shader module whose pipeline is wanted: "framescope-isa-REQUEST-STAGE-HASH".
inline constexpr std::string_view kWantedShader = "framescope-isa-";

// Environment variables.
/// Turns the Vulkan layer on.
inline constexpr const char* kEnable = "FRAMESCOPE_BRIDGE";
/// Set: the tool gets ANGLE's device, which draws WebGL, and not Dawn's.
inline constexpr const char* kWebGl = "FRAMESCOPE_BRIDGE_WEBGL";
/// How many frames the tool gets. Unset: all.
inline constexpr const char* kFrames = "FRAMESCOPE_BRIDGE_FRAMES";
/// How many more are presented after those, for a tool that may try again.
inline constexpr const char* kSpareFrames = "FRAMESCOPE_BRIDGE_SPARE_FRAMES";
/// A file that gets a line for each of the events below.
inline constexpr const char* kLog = "FRAMESCOPE_BRIDGE_LOG";
/// How the paths of RenderDoc's captures begin.
inline constexpr const char* kRenderDocPath = "FRAMESCOPE_BRIDGE_RENDERDOC";
/// A file to make before each wanted frame, for a driver that watches for one.
inline constexpr const char* kTriggerFile = "FRAMESCOPE_BRIDGE_TRIGGER";
/// The folder that gets REQUEST.pipeline.
inline constexpr const char* kPipelineFolder = "FRAMESCOPE_BRIDGE_PIPELINES";

/// How many passes the frame has. With it the layer takes the driver's counters between every two markers, and after so
/// many pairs goes on to the next round of counters. A marker that comes before them all makes it list the rounds.
inline constexpr const char* kCountedPasses = "FRAMESCOPE_BRIDGE_COUNTED_PASSES";

// Lines of the log.
inline constexpr std::string_view kFoundDevice = "device";
inline constexpr std::string_view kFrameDone = "frame";
inline constexpr std::string_view kProblem = "problem: ";
inline constexpr std::string_view kDriver = "driver: ";
/// Then, between tabs: its round, source, name, unit, whether it adds up (1 or 0), category and description.
inline constexpr std::string_view kCounter = "counter: ";
/// Then the round, the pass, and a value for each of the round's counters. There is one for each command buffer.
inline constexpr std::string_view kCounts = "counts: ";
/// Then one of the three below.
inline constexpr std::string_view kLacks = "lacks: ";
inline constexpr std::string_view kStatistics = "pipeline-statistics", kPerformanceQuery = "performance-query",
                                  kPermission = "permission";
/// Then the name of a counter that the driver can take only over several submits.
inline constexpr std::string_view kLeftOut = "left out: ";

}  // namespace framescope::protocol
