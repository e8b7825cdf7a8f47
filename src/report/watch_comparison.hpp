#pragma once

#include <filesystem>
#include <string>

#include "base/json_fwd.hpp"

// Two saved `watch` runs side by side.
namespace framescope::report {

/// Whether the file is JSON rather than a capture. Only its start is read.
bool isWatchRun(const std::filesystem::path& path);

/// {kind, a, b, metrics, notes}, after {ratio, low, high, significant} of CPU plus GPU time: B over A.
/// Throws Error(BadInput) if either file is not what `watch --json` prints.
Json compareWatchRuns(const std::filesystem::path& a, const std::filesystem::path& b);

std::string watchComparisonText(const Json& comparison);

}  // namespace framescope::report
