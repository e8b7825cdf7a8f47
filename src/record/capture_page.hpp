#pragma once

#include <optional>
#include <string>

#include "base/terminal.hpp"
#include "browser/browser.hpp"
#include "capture/writer.hpp"

namespace framescope::record {

/// When to capture. With none of frame, afterSeconds and manual, it is the first frame that comes after both ten
/// frames and one second; or, of a page that stops sooner, its last frame. Of a page with no canvas it is then one unit
/// of its work, and otherwise one submit.
struct Trigger {
  /// Counted from 0.
  std::optional<uint32_t> frame;
  /// Counted from the page's first frame.
  std::optional<double> afterSeconds;
  /// On F9, or when the page calls framescope.capture().
  bool manual = false;
  /// From the moment that the others choose: the first frame that takes longer than this.
  std::optional<double> hitchMs;
  uint32_t frames = 1;
  /// How long the page may do nothing. By default ten seconds, and no limit where a person is at the page.
  std::optional<double> timeoutSeconds;
  /// Only a document or worker whose address holds this.
  std::string within;
  /// Only the canvas that this CSS selector matches, or "webgl" or "webgpu" for all that are drawn with that.
  std::string canvas;
  /// Whether to note the JavaScript stack behind each event.
  bool stacks = false;
};

/// Opens the page with the probe in it, and writes the capture. Throws Error(BadInput) if the page does not load, never
/// uses WebGPU or WebGL, or stops too soon, and Error(BrowserFailed) if its device is lost.
capture::Metadata capturePage(browser::Browser& browser, const std::string& url, const Trigger& trigger,
                              capture::Writer& writer, Progress& progress, std::string_view savedTimeline = {});

}  // namespace framescope::record
