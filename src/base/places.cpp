#include "base/places.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/process.hpp"

namespace framescope {

namespace fs = std::filesystem;

namespace {

fs::path standInCache;

}  // namespace

fs::path folderIn(const char* variable) { return pathFromText(environmentVariable(variable).value_or("")); }

fs::path homeFolder() { return folderIn(kSystem == System::Windows ? "USERPROFILE" : "HOME"); }

fs::path cacheFolder() {
  if (!standInCache.empty() && !environmentVariable("FRAMESCOPE_CACHE")) return standInCache;
  const std::pair<const char*, const char*> places[] = {
      {"FRAMESCOPE_CACHE", ""},
      {"XDG_CACHE_HOME", "framescope"},
      {"LOCALAPPDATA", "framescope"},
      {"HOME", kSystem == System::MacOs ? "Library/Caches/framescope" : ".cache/framescope"}};
  for (const auto& [variable, below] : places) {
    if (environmentVariable(variable)) return folderIn(variable) / below;
  }
  return {};
}

void keepCacheIn(fs::path folder) { standInCache = std::move(folder); }

bool mayHaveGpu() {
  constexpr const char* kNodes[] = {"/dev/dri",   "/dev/nvidiactl", "/dev/dxg",
                                    "/dev/mali0", "/dev/kgsl-3d0",  "/dev/nvmap"};
  std::error_code ignored;
  return kSystem != System::Linux ||
         std::ranges::any_of(kNodes, [&](const char* node) { return fs::exists(node, ignored); });
}

}  // namespace framescope
