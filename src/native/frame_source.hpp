#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/terminal.hpp"
#include "browser/browser.hpp"
#include "frame/model.hpp"

// The two things that can draw frames for a tool: a page, and a capture in a loop.
namespace framescope::native {

struct FrameRange {
  uint32_t first = 0;
  /// 0 for all.
  uint32_t count = 0;
  /// How long a page may do nothing before it is taken to have stopped.
  browser::Timeout patience = std::chrono::seconds(10);
  /// The frames are WebGL's, and each task that draws is one.
  bool webGl = false;
  /// Each submit is a frame, canvas or not.
  bool bySubmit = false;
  /// Destroy the page's device after the last frame.
  bool destroyAtEnd = false;
  /// From browser::unshippedWgslFeatures.
  std::vector<std::string> hiddenWgslFeatures;
};

struct PageOutcome {
  bool usedGpu = false;
  /// It draws with WebGL alone, so only FrameRange::webGl would give frames.
  bool onlyWebGl = false;
  /// That the page drew, those before the range included.
  uint64_t frames = 0;
  /// It submits work but presents nothing, so only FrameRange::bySubmit would give frames.
  bool onlySubmits = false;
  /// Why it gave no more frames, with the cure, if it did not simply stop.
  std::string cause;
  /// The page's own, as lines to follow a message.
  std::string errors;
};

/// Runs the page with the probe that marks its frames, until the range is done or the page stops.
PageOutcome runPage(browser::Browser& browser, const std::string& url, const FrameRange& range, Progress& progress);

/// The stream with a debug group around each labelled pass, and the frame marker after each frame.
CallStream withMarkedFrames(const CallStream& stream);

/// Replays the capture until `frames` frames have passed, or with 0 until interrupted.
void loopCapture(browser::Browser& browser, const frame::Model& model, uint32_t frames, Progress& progress);
void loopWebGlCapture(browser::Browser& browser, const frame::Model& model, uint32_t frames, Progress& progress);

}  // namespace framescope::native
