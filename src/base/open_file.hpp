#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <system_error>

// Windows lets nobody replace a file that is open. These give it the behaviour of the other systems.
namespace framescope {

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, FileCloser>;

/// The file can still be replaced or removed. Null, with errno set, if it cannot be opened.
OpenFile openToRead(const std::filesystem::path& path);

/// `origin` is SEEK_SET or SEEK_END. Gives the new position.
std::optional<uint64_t> seekIn(const OpenFile& file, uint64_t offset, int origin);

/// Renames `from`, in place of any file at `to`.
std::error_code replaceFile(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace framescope
