#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/places.hpp"
#include "base/process.hpp"
#include "browser/launch.hpp"

namespace framescope::browser {

namespace fs = std::filesystem;

namespace {

std::vector<fs::path> browserCandidates() {
  std::vector<fs::path> paths = {
      "google-chrome",  "google-chrome-stable",  "chromium", "chromium-browser",   "chrome",
      "microsoft-edge", "microsoft-edge-stable", "msedge",   "google-chrome-beta", "google-chrome-unstable"};
  std::ranges::move(browserPlaces(), std::back_inserter(paths));
  return paths;
}

}  // namespace

fs::path findBrowser(fs::path requested) {
  if (requested.empty()) requested = pathFromText(environmentVariable("FRAMESCOPE_BROWSER").value_or(""));
  if (requested.extension() == ".app") requested = requested / "Contents/MacOS" / requested.stem();
  if (!requested.empty()) {
    if (const auto found = findProgram(requested)) return *found;
    throw browserError("no browser at {}: --browser takes the program file of Chrome, Chromium or Edge",
                       pathText(requested));
  }
  for (const fs::path& candidate : browserCandidates()) {
    if (const auto found = findProgram(candidate)) return *found;
  }
  throw browserError("no browser found: install Chrome, Chromium or Edge, or name one with --browser PATH");
}

}  // namespace framescope::browser
