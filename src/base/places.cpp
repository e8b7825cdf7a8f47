#include "base/places.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/process.hpp"

namespace framescope {

namespace fs = std::filesystem;

namespace {

fs::path folderIn(const char* variable) { return pathFromText(environmentVariable(variable).value_or("")); }

}  // namespace

fs::path homeFolder() { return folderIn(kSystem == System::Windows ? "USERPROFILE" : "HOME"); }

fs::path cacheFolder() {
  const std::pair<const char*, const char*> places[] = {{"FRAMESCOPE_CACHE", ""},
                                                        {"XDG_CACHE_HOME", "framescope"},
                                                        {"LOCALAPPDATA", "framescope"},
                                                        {"HOME", ".cache/framescope"}};
  for (const auto& [variable, below] : places) {
    if (environmentVariable(variable)) return folderIn(variable) / below;
  }
  return {};
}

std::vector<fs::path> browserPlaces() {
  if (kSystem == System::Linux)
    return {"/opt/google/chrome/chrome", "/opt/microsoft/msedge/msedge", "/snap/bin/chromium"};
  std::vector<fs::path> paths;
  if (kSystem == System::MacOs) {
    for (const std::string name : {"Google Chrome", "Chromium", "Microsoft Edge", "Google Chrome Canary"}) {
      for (const fs::path& base : {fs::path("/"), homeFolder()})
        paths.push_back(base / "Applications" / (name + ".app") / "Contents/MacOS" / name);
    }
    return paths;
  }
  for (const char* program : {"Google/Chrome/Application/chrome.exe", "Chromium/Application/chrome.exe",
                              "Microsoft/Edge/Application/msedge.exe"}) {
    for (const char* variable : {"ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"}) {
      if (environmentVariable(variable)) paths.push_back(folderIn(variable) / program);
    }
  }
  return paths;
}

bool mayHaveGpu() {
  constexpr const char* kNodes[] = {"/dev/dri",   "/dev/nvidiactl", "/dev/dxg",
                                    "/dev/mali0", "/dev/kgsl-3d0",  "/dev/nvmap"};
  std::error_code ignored;
  return kSystem != System::Linux ||
         std::ranges::any_of(kNodes, [&](const char* node) { return fs::exists(node, ignored); });
}

}  // namespace framescope
