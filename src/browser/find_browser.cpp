#include "browser/find_browser.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"

namespace framescope::browser {

namespace fs = std::filesystem;

namespace {

using Paths = std::vector<fs::path>;

fs::path programOfApp(const fs::path& app) {
  const Paths programs = entriesOf(app / "Contents/MacOS");
  // A bundle that someone has renamed keeps its program's name.
  return programs.size() == 1 ? programs[0] : app / "Contents/MacOS" / app.stem();
}

Paths installedOnLinux(const fs::path& home) {
  Paths paths{"/opt/google/chrome/chrome", "/opt/microsoft/msedge/msedge", "/snap/bin/chromium"};
  for (const char* id : {"com.google.Chrome", "org.chromium.Chromium", "com.microsoft.Edge"}) {
    for (const fs::path& base : {home / ".local/share", fs::path("/var/lib")})
      paths.push_back(base / "flatpak/exports/bin" / id);
  }
  return paths;
}

Paths installedOnMacOs(const fs::path& home) {
  Paths paths;
  for (const char* name : {"Google Chrome.app", "Chromium.app", "Microsoft Edge.app", "Google Chrome Canary.app"}) {
    for (const fs::path& base : {fs::path("/"), home}) paths.push_back(programOfApp(base / "Applications" / name));
  }
  return paths;
}

Paths installedOnWindows(const Folders& folders) {
  Paths paths;
  for (const char* program : {"Google/Chrome/Application/chrome.exe", "Chromium/Application/chrome.exe",
                              "Microsoft/Edge/Application/msedge.exe", "Google/Chrome SxS/Application/chrome.exe"}) {
    for (const char* variable : {"ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"}) {
      if (!folders(variable).empty()) paths.push_back(folders(variable) / program);
    }
  }
  return paths;
}

/// Of a folder such as chromium-1208 or mac_arm-131.0.6778.85.
std::vector<uint64_t> versionOfDownload(const fs::path& folder) {
  const std::string name = pathText(folder.filename());
  std::vector<uint64_t> numbers{0};
  for (const char letter : name.substr(name.rfind('-') + 1)) {
    if (letter == '.') numbers.push_back(0);
    if (letter >= '0' && letter <= '9') numbers.back() = 10 * numbers.back() + (letter - '0');
  }
  return numbers;
}

/// Each download holds one folder, whose name differs by platform and by release, with the program or bundle in it.
void addDownloaded(Paths& paths, const fs::path& cache, std::string_view prefix, System system) {
  Paths downloads = entriesOf(cache);
  std::erase_if(downloads, [&](const fs::path& each) { return !pathText(each.filename()).starts_with(prefix); });
  std::ranges::sort(downloads, std::greater(), versionOfDownload);
  for (const fs::path& download : downloads) {
    for (const fs::path& folder : entriesOf(download)) {
      for (const fs::path& file : entriesOf(folder)) {
        if (system == System::MacOs && file.extension() == ".app") paths.push_back(programOfApp(file));
        if (file.filename() == (system == System::Windows ? "chrome.exe" : "chrome")) paths.push_back(file);
      }
    }
  }
}

}  // namespace

Paths browserPlaces(System system, const Folders& folders) {
  const auto named = [&](const char* variable, const fs::path& usual) {
    return folders(variable).empty() ? usual : folders(variable);
  };
  const fs::path home = folders(system == System::Windows ? "USERPROFILE" : "HOME");
  Paths paths = system == System::Linux   ? installedOnLinux(home)
                : system == System::MacOs ? installedOnMacOs(home)
                                          : installedOnWindows(folders);
  const fs::path caches = system == System::Linux   ? named("XDG_CACHE_HOME", home / ".cache")
                          : system == System::MacOs ? home / "Library/Caches"
                                                    : folders("LOCALAPPDATA");
  addDownloaded(paths, named("PLAYWRIGHT_BROWSERS_PATH", caches / "ms-playwright"), "chromium-", system);
  addDownloaded(paths, named("PUPPETEER_CACHE_DIR", home / ".cache/puppeteer") / "chrome", "", system);
  return paths;
}

fs::path folderSharedWith(const fs::path& executable, const fs::path& home) {
  if (home.empty()) return {};
  const std::string folder = pathText(executable.parent_path().generic_u8string());
  if (folder.ends_with("/flatpak/exports/bin")) return home / ".var/app" / executable.filename() / "cache";
  if (folder.ends_with("/snap/bin")) return home / "snap" / executable.filename() / "common";
  // Ubuntu's chromium-browser starts the snap.
  std::error_code ignored;
  const bool startsSnap = executable.filename() == "chromium-browser" && fs::exists("/snap/bin/chromium", ignored);
  return startsSnap ? home / "snap/chromium/common" : fs::path();
}

fs::path findBrowser(fs::path requested) {
  if (requested.empty()) requested = folderIn("FRAMESCOPE_BROWSER");
  // A shell completes a bundle's name with a slash.
  const fs::path app = requested.has_filename() ? requested : requested.parent_path();
  if (app.extension() == ".app") requested = programOfApp(app);
  if (!requested.empty()) {
    if (const auto found = findProgram(requested)) return *found;
    throw browserError("no browser at {}: --browser takes the program file of Chrome, Chromium or Edge",
                       pathText(requested));
  }
  for (const char* name :
       {"google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "chrome", "microsoft-edge",
        "microsoft-edge-stable", "msedge", "google-chrome-beta", "google-chrome-unstable"}) {
    if (const auto found = findProgram(name)) return *found;
  }
  for (const fs::path& place : browserPlaces()) {
    if (const auto found = findProgram(place)) return *found;
  }
  throw browserError("no browser found: install Chrome, Chromium or Edge, or name one with --browser PATH");
}

}  // namespace framescope::browser
