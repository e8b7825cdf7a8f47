#pragma once

#include <filesystem>
#include <memory>

#include "base/files.hpp"

namespace framescope::query {

/// Whether a PAGE|FILE argument is a capture. A damaged or missing one is known by its name.
bool namesCapture(const std::filesystem::path& input);

/// Throws if writing `output` would replace `input`.
void refuseToOverwrite(const std::filesystem::path& input, const std::filesystem::path& output);
/// Throws if two outputs are one file, where the later would replace the earlier.
void refuseSameOutput(const std::filesystem::path& first, const std::filesystem::path& second);

/// Null for an empty path. Open it before the work, so that a bad one fails early.
std::unique_ptr<AtomicFile> openOutput(const std::filesystem::path& input, const std::filesystem::path& output);

}  // namespace framescope::query
