#include "base/process.hpp"

#include <sstream>

#include "base/files.hpp"

namespace framescope {

namespace fs = std::filesystem;

namespace {

bool isProgram(const fs::path& path) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  constexpr fs::perms kRunnable = fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec;
  return fs::is_regular_file(status) &&
         (kSystem == System::Windows || (status.permissions() & kRunnable) != fs::perms::none);
}

}  // namespace

std::vector<fs::path> splitPathList(std::string list, System system) {
  // Windows lets a folder stand in quotation marks.
  if (system == System::Windows) std::erase(list, '"');
  std::vector<fs::path> folders;
  std::istringstream text(list);
  for (std::string folder; std::getline(text, folder, system == System::Windows ? ';' : ':');) {
    if (!folder.empty()) folders.push_back(pathFromText(folder));
  }
  return folders;
}

std::optional<fs::path> findProgram(const fs::path& name) {
  fs::path file = name;
  if (kSystem == System::Windows && !file.has_extension()) file += ".exe";
  if (file.has_parent_path()) return isProgram(file) ? std::optional(fs::absolute(file)) : std::nullopt;
  for (const fs::path& folder : splitPathList(environmentVariable("PATH").value_or(""))) {
    if (isProgram(folder / file)) return folder / file;
  }
  return std::nullopt;
}

}  // namespace framescope
