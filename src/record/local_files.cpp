#include "record/local_files.hpp"

#include "base/error.hpp"
#include "base/files.hpp"
#include "browser/url.hpp"
#include "record/stacks.hpp"

namespace framescope::record {

namespace fs = std::filesystem;

LocalFiles::LocalFiles(const fs::path& pageFolder) {
  for (fs::path folder = pageFolder; folder.has_relative_path(); folder = folder.parent_path())
    roots_.push_back(folder);
  std::error_code ignored;
  roots_.push_back(fs::current_path(ignored));
}

const std::string& LocalFiles::textOf(const fs::path& file) {
  const auto [entry, isNew] = texts_.try_emplace(file);
  std::error_code ignored;
  try {
    if (isNew && fs::is_regular_file(file, ignored)) entry->second = readTextFile(file, uint64_t{16} << 20);
  } catch (const Error& error) {
    if (error.status() != ExitStatus::BadInput) throw;
  }
  return entry->second;
}

fs::path LocalFiles::find(const capture::StackFrame& place) {
  if (place.source.empty() || place.line == 0 || place.url.starts_with("data:")) return {};
  std::string path = browser::percentDecode(browser::pathOfUrl(place.url));
  if (path.ends_with('/')) path += "index.html";
  if (path.find("/../") != std::string::npos || path.find('\\') != std::string::npos) return {};
  const auto hasLine = [&](const fs::path& file) {
    // A script inside a page may start and end in the middle of a line.
    return excerptOf(textOf(file), place.line - 1, place.column - 1).find(place.source) != std::string::npos;
  };
  // Vite's name for a file outside its root.
  if (path.starts_with("/@fs/") && !path.starts_with("/@fs//") && hasLine(pathFromText(path.substr(4))))
    return pathFromText(path.substr(4));
  for (size_t slash = path.find('/'); slash != std::string::npos; slash = path.find('/', slash + 1)) {
    const fs::path ending = pathFromText(path.substr(slash + 1));
    for (const fs::path& root : roots_) {
      if (!ending.has_root_path() && hasLine(root / ending)) return (root / ending).lexically_normal();
    }
  }
  return {};
}

std::string LocalFiles::shownPath(const fs::path& file) {
  std::error_code ignored;
  const fs::path relative = file.lexically_relative(fs::current_path(ignored));
  return pathText(relative.empty() || *relative.begin() == ".." ? file : relative);
}

}  // namespace framescope::record
