#pragma once

#include <functional>

#include "native/frame_source.hpp"
#include "native/tools.hpp"

// Starts the browser so that a vendor's tool sees WebGPU frames.
namespace framescope::native {

struct BridgeRequest {
  Tool tool = Tool::None;
  FrameRange range;
  std::filesystem::path output;
  /// With `connect`, the browser must have been started from launchCommand with the same output.
  browser::Options browser;
};

struct BridgeResult {
  /// That reached the tool.
  uint32_t frames = 0;
  std::vector<std::filesystem::path> files;
};

BridgeResult bridgePage(BridgeRequest request, const std::string& url, Progress& progress);
BridgeResult bridgeCapture(const BridgeRequest& request, const frame::Model& model,
                           const std::function<void(const browser::AdapterInfo&)>& onAdapter, Progress& progress);

struct LaunchCommand {
  std::map<std::string, std::string> environment;
  std::vector<std::string> words;
  /// Holds the browser's profile, and is the user's to remove.
  std::filesystem::path folder;
  std::string port;
};

/// For a tool that starts the browser itself. The browser then waits for a bridge that connects to it.
LaunchCommand launchCommand(const BridgeRequest& request);

}  // namespace framescope::native
