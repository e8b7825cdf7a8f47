#include "base/error.hpp"
#include "base/files.hpp"
#include "base/process.hpp"
#include "browser/launch.hpp"

namespace framescope::browser {

namespace fs = std::filesystem;

namespace {

fs::path folderFromVariable(const char* name) { return pathFromText(environmentVariable(name).value_or("")); }

std::vector<fs::path> browserCandidates() {
  std::vector<fs::path> paths = {
      "google-chrome",  "google-chrome-stable",  "chromium", "chromium-browser",   "chrome",
      "microsoft-edge", "microsoft-edge-stable", "msedge",   "google-chrome-beta", "google-chrome-unstable"};
  if (kSystem == System::Linux) {
    paths.insert(paths.end(), {"/opt/google/chrome/chrome", "/opt/microsoft/msedge/msedge", "/snap/bin/chromium"});
  } else if (kSystem == System::MacOs) {
    for (const std::string name : {"Google Chrome", "Chromium", "Microsoft Edge", "Google Chrome Canary"}) {
      for (const fs::path& base : {fs::path("/"), folderFromVariable("HOME")}) {
        paths.push_back(base / "Applications" / (name + ".app") / "Contents/MacOS" / name);
      }
    }
  } else {
    for (const char* program : {"Google/Chrome/Application/chrome.exe", "Chromium/Application/chrome.exe",
                                "Microsoft/Edge/Application/msedge.exe"}) {
      for (const char* variable : {"ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"}) {
        if (environmentVariable(variable)) paths.push_back(folderFromVariable(variable) / program);
      }
    }
  }
  return paths;
}

}  // namespace

fs::path findBrowser(fs::path requested) {
  if (requested.empty()) requested = folderFromVariable("FRAMESCOPE_BROWSER");
  if (requested.extension() == ".app") requested = requested / "Contents/MacOS" / requested.stem();
  if (!requested.empty()) {
    if (const auto found = findProgram(requested)) return *found;
    throw browserError("no browser at {}: --browser takes the program file of Chrome, Chromium or Edge",
                       pathText(requested));
  }
  for (const fs::path& candidate : browserCandidates()) {
    if (const auto found = findProgram(candidate)) return *found;
  }
  throw browserError("no browser found: install Chrome, Chromium or Edge, or name one with --browser PATH");
}

bool mayHaveGpu() {
  if (kSystem != System::Linux) return true;
  for (const char* node : {"/dev/dri", "/dev/nvidiactl", "/dev/dxg", "/dev/mali0", "/dev/kgsl-3d0", "/dev/nvmap"}) {
    std::error_code ignored;
    if (fs::exists(node, ignored)) return true;
  }
  return false;
}

}  // namespace framescope::browser
