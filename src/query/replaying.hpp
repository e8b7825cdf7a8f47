#pragma once

#include "browser/lease.hpp"
#include "measure/analysis.hpp"
#include "query/apis.hpp"

// What the commands that replay a capture share.
namespace framescope::query {

/// Warns of whatever makes a replay here unlike the page's own run: another adapter, or an incomplete capture.
void warnOfUnlikeReplay(const frame::OpenCapture& capture, const browser::AdapterInfo& adapter);

/// A browser with a player in it, for one capture.
struct Replayer {
  Replayer(const browser::Options& options, const frame::OpenCapture& capture)
      : lease(capture.replayOptions(options)), owned(capture.backendIn(browser)) {
    warnOfUnlikeReplay(capture, browser.adapter());
  }

  browser::Lease lease;
  browser::Browser& browser = *lease;
  std::unique_ptr<frame::Backend> owned;
  frame::Backend& backend = *owned;
};

/// Call it once an analysis has come back. After Ctrl-C, it lets the command save and print what was measured.
void beginReporting(const measure::Analysis& analysis);
/// Throws what cut the analysis short, if anything did.
ExitStatus endReporting(const measure::Analysis& analysis);

}  // namespace framescope::query
