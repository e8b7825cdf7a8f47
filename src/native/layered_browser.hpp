#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/process.hpp"
#include "browser/browser.hpp"

// A browser with our Vulkan layer or D3D12 shim in its GPU process.
namespace framescope::native {

/// What the layer or shim has written to its log so far.
struct LayerLog {
  bool foundDevice = false;
  uint32_t frames = 0;
  std::vector<std::string> problems;
  /// All but those of frames.
  std::vector<std::string> lines;
};

/// A temporary folder that goes even if we are killed outright, since it may hold a copy of the browser.
class WorkFolder {
 public:
  WorkFolder();
  const std::filesystem::path& path() const { return folder_.path(); }

 private:
  TemporaryFolder folder_;
  /// It ends at once, and leaves the guardian that every Process has.
  std::optional<Process> keeper_;
};

/// Whether a browser with these options ends up on SwiftShader. It may start one to see.
bool usesSoftware(browser::Options options);

/// The options that load the layer or shim, which logs to `folder`. With `software` on Linux, the folder also gets a
/// copy of the browser. Nothing is written anywhere else.
browser::Options withLayer(browser::Options options, bool software, const std::filesystem::path& folder);

LayerLog readLayerLog(const std::filesystem::path& folder);
/// A sentence, for when the layer found no device.
std::string layerRequirements();

/// Lets the browser end by itself, so that tools in it can finish their files.
void closeBrowser(browser::Browser& browser);

}  // namespace framescope::native
