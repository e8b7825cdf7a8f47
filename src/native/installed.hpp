#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

// Finds files on this machine: ours, Vulkan's and vendors'.
namespace framescope::native {

/// A file that is built from layers/: beside the program, or in ../lib/framescope. Throws if it is in neither.
std::filesystem::path companion(std::string_view name);

/// The first manifest that the Vulkan loader would find in `kind` (such as "icd.d") and that mentions `text`.
std::optional<std::filesystem::path> findVulkanManifest(std::string_view kind, std::string_view text);

/// A shared library in LD_LIBRARY_PATH or the usual folders.
std::optional<std::filesystem::path> findLibrary(std::string_view name);

/// Nsight Graphics' command-line launcher.
std::optional<std::filesystem::path> findNsight();

}  // namespace framescope::native
