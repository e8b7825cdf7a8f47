#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "base/process.hpp"

// What each vendor's tool needs. docs/vendor-tools.md says which of it has run.
namespace framescope::native {

enum class Tool { RenderDoc, GfxReconstruct, Rgp, Nsight, Pix, Xcode, None };

/// As --tool has them.
const std::vector<std::pair<std::string, Tool>>& toolNames();
const std::string& nameOf(Tool tool);

bool runsOn(Tool tool, System system);
/// What to install before the tool can be used here. Empty if nothing.
std::string whatIsMissing(Tool tool);

struct ToolPlan {
  Tool tool = Tool::None;
  /// 0 for as long as the page runs.
  uint32_t frames = 0;
  /// How the paths of the tool's files begin.
  std::filesystem::path stem;
  /// For files that no one needs afterwards.
  std::filesystem::path workFolder;
  /// How many presents come before the first wanted frame.
  uint32_t presentsBefore = 1;
};

struct ToolSetup {
  std::map<std::string, std::string> environment;
  std::vector<std::string> flags;
  std::vector<std::string> warnings;
  /// What the user has to do to get a capture. Empty if it comes by itself.
  std::string instructions;
  /// Where the tool insists on writing, if not at the stem.
  std::filesystem::path ownFolder;
  /// How many frames to draw after the wanted ones, for a tool that may try again.
  uint32_t spareFrames = 0;
  /// Whether only the tool can start the browser, from what --print shows.
  bool needsPrint = false;
};

/// Throws if the tool does not exist on that system.
ToolSetup setUpTool(const ToolPlan& plan, System system);

/// For Nsight's launcher, to trace the browser that `command` starts.
std::vector<std::string> nsightArguments(const ToolPlan& plan, const std::vector<std::string>& command);

}  // namespace framescope::native
