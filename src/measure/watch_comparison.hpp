#pragma once

#include <filesystem>
#include <string>

#include "results/results.hpp"

// Two saved `watch` runs side by side.
namespace framescope::measure {

/// Whether the file is JSON rather than a capture. Only its start is read.
bool isWatchRun(const std::filesystem::path& path);

/// Throws Error(BadInput) if either file is not what `watch --json` prints.
results::WatchComparison compareWatchRuns(const std::filesystem::path& pathA, const std::filesystem::path& pathB);

}  // namespace framescope::measure
