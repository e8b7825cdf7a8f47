#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "browser/browser.hpp"
#include "results/results.hpp"
#include "timeline/recording.hpp"

namespace framescope::record {

struct WatchOptions {
  /// With none, it goes on until Ctrl-C or, where nobody can be using the page, until the page stops drawing.
  std::optional<uint32_t> frames;
  /// How long to wait for a frame. The default is 10 s, or for ever in a visible browser.
  std::optional<double> timeoutSeconds;
  /// Only documents and workers whose address holds this.
  std::string within;
  bool overlay = true;
  bool gpuTiming = true;
  /// Follows only WebGL, and asks for the migration report.
  bool migration = false;
};

struct WatchedRun {
  /// With no summary yet.
  results::WatchRun run;
  /// With `migration`, every document's MigrationReport.
  std::vector<results::Raw> migrations;
  /// Without it, the same run as the timeline probe saw it.
  std::optional<timeline::Recording> recording;
};

/// Gets the frames that have just come, and gives whether to go on.
using FramesHandler = std::function<bool(const std::vector<results::Raw>&)>;

/// Runs a page with the live probe in it. The frames are those of the document or worker, and the API, that did the
/// most. Ctrl-C ends the run and keeps what has come. Throws if no frame came.
WatchedRun watchPage(browser::Browser& browser, const std::string& url, const WatchOptions& options,
                     const FramesHandler& onFrames);

}  // namespace framescope::record
