#pragma once

#include <optional>

#include "cli/command.hpp"
#include "measure/analysis.hpp"
#include "shader/wgsl/module.hpp"
#include "webgpu/model/open_capture.hpp"
#include "webgpu/replay/backend.hpp"

// What the commands that replay a capture share.
namespace framescope::cli {

/// Warns of whatever makes a replay here unlike the page's own run: another adapter, or an incomplete capture.
void warnOfUnlikeReplay(const webgpu::OpenCapture& capture, const browser::AdapterInfo& adapter);

/// A browser with a player in it, for one capture.
struct Replayer {
  Replayer(const browser::Options& options, const webgpu::OpenCapture& capture)
      : browser(webgpu::optionsFor(capture.model(), options)), owned(webgpu::makeBackend(browser)) {
    warnOfUnlikeReplay(capture, browser.adapter());
  }

  browser::Browser browser;
  std::unique_ptr<frame::Backend> owned;
  frame::Backend& backend = *owned;
};

/// Call it once an analysis has come back. After Ctrl-C, it lets the command save and print what was measured.
void beginReporting(const measure::Analysis& analysis);
/// The heading that marks a partial result; else empty.
std::string partialHeading(const measure::Analysis& analysis);
/// Throws what cut the analysis short, if anything did.
ExitStatus endReporting(const measure::Analysis& analysis);

/// --repeats and --timestamps.
void addTimingOptions(Command& command, measure::TimingOptions& options);
/// --stage.
void addStageOption(Command& command, std::optional<shader::Stage>& stage);

}  // namespace framescope::cli
