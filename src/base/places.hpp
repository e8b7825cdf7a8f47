#pragma once

#include <filesystem>

// Where each operating system keeps things.
namespace framescope {

/// Empty if the user has none.
std::filesystem::path homeFolder();

/// FRAMESCOPE_CACHE, or framescope's folder in the user's cache. Empty if there is none.
std::filesystem::path cacheFolder();

/// Takes the place of the user's cache from now on, unless FRAMESCOPE_CACHE names one.
void keepCacheIn(std::filesystem::path folder);

/// The folder that a variable names; empty if it is not set.
std::filesystem::path folderIn(const char* variable);

/// False only where it is certain, without starting a browser, that there is no GPU.
bool mayHaveGpu();

}  // namespace framescope
