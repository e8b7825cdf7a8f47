#pragma once

#include <filesystem>

#include "frame/open_capture.hpp"
#include "measure/session.hpp"

// What the commands that replay a capture share.
namespace framescope::cli {

/// Warns of whatever makes a replay here unlike the page's own run: another adapter, or an incomplete capture.
void warnOfUnlikeReplay(const frame::OpenCapture& capture, const browser::AdapterInfo& adapter);

/// A browser with a player in it, for one capture.
struct Replayer {
  Replayer(const browser::Options& options, const frame::OpenCapture& capture) : browser(options), session(browser) {
    warnOfUnlikeReplay(capture, browser.adapter());
  }

  browser::Browser browser;
  measure::Session session;
};

/// Throws if writing `output` would replace `input`.
void refuseToOverwrite(const std::filesystem::path& input, const std::filesystem::path& output);

}  // namespace framescope::cli
