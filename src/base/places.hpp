#pragma once

#include <filesystem>
#include <vector>

// Where each operating system keeps things.
namespace framescope {

/// Empty if the user has none.
std::filesystem::path homeFolder();

/// FRAMESCOPE_CACHE, or framescope's folder in the user's cache. Empty if there is none.
std::filesystem::path cacheFolder();

/// Where Chrome, Chromium and Edge are usually installed, apart from PATH.
std::vector<std::filesystem::path> browserPlaces();

/// False only where it is certain, without starting a browser, that there is no GPU.
bool mayHaveGpu();

}  // namespace framescope
