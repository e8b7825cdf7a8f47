#pragma once

#include <filesystem>

#include "browser/tab.hpp"

namespace framescope::record {

/// Reads Playwright's storage-state file into the options. Throws Error(BadInput) if it is no such file.
void readStorageState(const std::filesystem::path& file, browser::PageOptions& options);

/// Gives the tab the size, speed and cookies that the browser's options ask for. Returns the script that is to follow
/// the probe for the rest, which may be empty.
std::string applyConditions(browser::Tab& tab, const std::string& url);

}  // namespace framescope::record
