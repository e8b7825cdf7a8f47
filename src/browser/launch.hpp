#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "browser/find_browser.hpp"
#include "browser/options.hpp"
#include "browser/transport.hpp"

namespace framescope::browser {

/// False as root, where Chromium refuses to start with its sandbox, and where the options turn it off.
bool sandboxed(const Options& options);

/// For a browser that runs someone's page: it offers only the WebGPU that has shipped, unless the options themselves
/// hold --enable-unsafe-webgpu. The player's browser does without this, for timestamps inside passes.
Options forPages(Options options);
bool hidesExperiments(const Options& options);

/// For a GPU with no Vulkan driver, which Linux's Chromium offers only through OpenGL ES, in compatibility mode.
Options onOpenGl(Options options);

std::vector<std::string> launchArguments(const Options& options, bool software, System system = kSystem);

/// Starts the browser with a throwaway profile. Both end with the transport.
std::unique_ptr<Transport> launch(const std::filesystem::path& executable, const Options& options, bool software);

}  // namespace framescope::browser
