#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "capture/origins.hpp"

namespace framescope::record {

/// Finds the files on this machine that a page's addresses stand for, so that an editor can open them.
class LocalFiles {
 public:
  /// It looks in the current folder, and in that of a local page and those above it.
  explicit LocalFiles(const std::filesystem::path& pageFolder);

  /// The file whose path ends as the place's address does, and which has its text at its line. Empty if there is none.
  std::filesystem::path find(const capture::StackFrame& place);
  /// Empty for what is no readable file of a reasonable size.
  const std::string& textOf(const std::filesystem::path& file);
  /// From the current folder, where it is inside that.
  static std::string shownPath(const std::filesystem::path& file);

 private:
  std::vector<std::filesystem::path> roots_;
  std::map<std::filesystem::path, std::string> texts_;
};

}  // namespace framescope::record
