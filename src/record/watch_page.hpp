#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "base/json_fwd.hpp"
#include "browser/browser.hpp"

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

/// Gets an array of the frames that have just come, and gives whether to go on.
using FramesHandler = std::function<bool(const Json&)>;

/// Runs a page with the live probe in it, and gives {api, url, browser, adapter, frames, timing, problems}. The frames
/// are those of the document or worker, and the API, that did the most. With `migration`, "migrations" holds every
/// document's report. Ctrl-C ends the run and keeps what has come. Throws if no frame came.
Json watchPage(browser::Browser& browser, const std::string& url, const WatchOptions& options,
               const FramesHandler& onFrames);

}  // namespace framescope::record
