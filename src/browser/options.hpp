#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "capture/conditions.hpp"

namespace framescope::browser {

enum class AdapterChoice { Auto, Hardware, Software };

/// For someone's page, and not for a replay. record::Visit applies them.
struct PageOptions {
  capture::Conditions conditions;
  /// Whether a size or a scale was asked for. A window that someone uses otherwise keeps its own.
  bool setsViewport = false;
  /// From record::readStorageState.
  std::string storageState;
  /// Of a local page.
  std::filesystem::path folder;
};

struct Options {
  /// Empty: FRAMESCOPE_BROWSER, or else the first Chrome, Chromium or Edge found.
  std::filesystem::path executable;
  AdapterChoice adapter = AdapterChoice::Auto;
  bool headed = false;
  /// A running browser's DevTools address (host:port, http:// or ws://), used instead of starting one.
  std::string connect;
  /// Uses Chrome on the Android device with this serial number, or on the only one.
  bool android = false;
  std::string serial;
  /// Come last, so they win; lists such as --enable-features are merged with ours.
  std::vector<std::string> extraArguments;
  std::map<std::string, std::string> environment;
  /// The viewport of a headless tab, at a device scale of 1; the size of a headed window.
  int width = 1280;
  int height = 720;
  /// False for work that can do without WebGPU, such as watching a WebGL page.
  bool needsWebGpu = true;
  /// The adapter that counts, and that Browser::adapter gives, is the one that draws WebGL.
  bool forWebGl = false;
  /// False for work that a GPU with only compatibility mode cannot do. The software adapter then stands in.
  bool allowsCompatibilityMode = true;
  /// For replays, which show nothing.
  bool offScreen = false;
  /// Leaves out the notes on falling back to software and on the sandbox.
  bool quiet = false;
  PageOptions page;

  /// Whether the browser is one that runs already.
  bool attaches() const { return android || !connect.empty(); }
};

}  // namespace framescope::browser
