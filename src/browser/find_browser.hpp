#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "base/places.hpp"
#include "base/process.hpp"

namespace framescope::browser {

/// `requested`, FRAMESCOPE_BROWSER, or the first Chrome, Chromium or Edge on PATH or among the browserPlaces.
std::filesystem::path findBrowser(std::filesystem::path requested = {});

/// Gives the folder that an environment variable names, or an empty path.
using Folders = std::function<std::filesystem::path(const char* variable)>;

/// Where a browser may be, apart from PATH: installed ones, and then the newest of Playwright's and Puppeteer's.
std::vector<std::filesystem::path> browserPlaces(System system = kSystem, const Folders& folders = folderIn);

/// A Snap or a Flatpak has a /tmp of its own. This is a folder that both it and we see; empty for any other browser.
std::filesystem::path folderSharedWith(const std::filesystem::path& executable, const std::filesystem::path& home);

}  // namespace framescope::browser
