#include "native/installed.hpp"

#include <algorithm>
#include <fstream>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/program.hpp"

namespace framescope::native {

namespace fs = std::filesystem;

namespace {

void addFolders(std::vector<fs::path>& folders, const std::string& list, const fs::path& below = {}) {
  for (const fs::path& folder : splitPathList(list)) folders.push_back(below.empty() ? folder : folder / below);
}

std::vector<fs::path> manifestFolders(std::string_view kind) {
  const std::string home = environmentVariable("HOME").value_or("");
  std::vector<fs::path> folders;
  if (kind == "explicit_layer.d") {
    const auto only = environmentVariable("VK_LAYER_PATH");
    addFolders(folders, only.value_or(environmentVariable("VK_ADD_LAYER_PATH").value_or("")));
    if (only) return folders;
  }
  for (const std::string& list : {environmentVariable("XDG_CONFIG_HOME").value_or(home + "/.config"),
                                  environmentVariable("XDG_CONFIG_DIRS").value_or("/etc/xdg") + ":/etc",
                                  environmentVariable("XDG_DATA_HOME").value_or(home + "/.local/share"),
                                  environmentVariable("XDG_DATA_DIRS").value_or("/usr/local/share:/usr/share")}) {
    addFolders(folders, list, fs::path("vulkan") / kind);
  }
  return folders;
}

bool mentions(const fs::path& file, std::string_view text) {
  std::ifstream stream(file);
  for (std::string line; std::getline(stream, line);) {
    if (line.find(text) != std::string::npos) return true;
  }
  return false;
}

bool isThere(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

}  // namespace

fs::path companion(std::string_view name) {
  const fs::path folder = ownProgram().parent_path(), installed = folder.parent_path() / "lib" / "framescope";
  for (const fs::path& each : {folder, installed}) {
    if (isThere(each / name)) return each / name;
  }
  throw browserError("{} is neither beside the program nor in {}. Install or build framescope whole", name,
                     pathText(installed));
}

std::optional<fs::path> findVulkanManifest(std::string_view kind, std::string_view text) {
  for (const fs::path& folder : manifestFolders(kind)) {
    for (const fs::path& file : folder.extension() == ".json" ? std::vector{folder} : entriesOf(folder)) {
      if (file.extension() == ".json" && mentions(file, text)) return file;
    }
  }
  return std::nullopt;
}

std::optional<fs::path> findLibrary(std::string_view name) {
  std::vector<fs::path> folders;
  addFolders(folders, environmentVariable("LD_LIBRARY_PATH").value_or(""));
  addFolders(folders, "/usr/local/lib:/usr/local/lib/x86_64-linux-gnu:/usr/lib/x86_64-linux-gnu");
  addFolders(folders, "/usr/lib/aarch64-linux-gnu:/usr/lib64:/usr/lib");
  for (const fs::path& folder : folders) {
    if (isThere(folder / name)) return fs::absolute(folder / name);
  }
  return std::nullopt;
}

std::optional<fs::path> findNsight() {
  if (auto onPath = findProgram("ngfx")) return onPath;
  std::optional<fs::path> newest;
  const fs::path programFiles = pathFromText(environmentVariable("ProgramFiles").value_or("/"));
  for (const fs::path& maker :
       {fs::path("/opt/nvidia/nsight-graphics-for-linux"),
        pathFromText(environmentVariable("HOME").value_or("/")) / "nvidia", programFiles / "NVIDIA Corporation"}) {
    for (const fs::path& release : entriesOf(maker)) {
      for (const fs::path& host : entriesOf(release / "host")) {
        if (auto found = findProgram(host / "ngfx")) newest = std::move(found);
      }
    }
  }
  return newest;
}

}  // namespace framescope::native
