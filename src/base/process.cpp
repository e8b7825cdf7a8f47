#include "base/process.hpp"

#include "base/files.hpp"

namespace framescope {

namespace fs = std::filesystem;

namespace {

bool isProgram(const fs::path& path) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  constexpr fs::perms kRunnable = fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec;
  return fs::is_regular_file(status) && (status.permissions() & kRunnable) != fs::perms::none;
}

}  // namespace

std::optional<fs::path> findProgram(const fs::path& name) {
  fs::path file = name;
  if (kSystem == System::Windows && !file.has_extension()) file += ".exe";
  if (file.has_parent_path()) return isProgram(file) ? std::optional(fs::absolute(file)) : std::nullopt;
  const std::string folders = environmentVariable("PATH").value_or("");
  for (size_t start = 0, end = 0; start < folders.size(); start = end + 1) {
    end = std::min(folders.find(kSystem == System::Windows ? ';' : ':', start), folders.size());
    const fs::path candidate = pathFromText(folders.substr(start, end - start)) / file;
    if (end > start && isProgram(candidate)) return candidate;
  }
  return std::nullopt;
}

}  // namespace framescope
