#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

#include "base/bytes.hpp"
#include "base/open_file.hpp"

namespace framescope {

/// A path as UTF-8, and back, on every system.
std::string pathText(const std::filesystem::path& path);
std::filesystem::path pathFromText(std::string_view text);

/// A whole file. One of more than `maxSize` bytes is refused.
Bytes readFile(const std::filesystem::path& path, uint64_t maxSize = uint64_t{1} << 31);
/// A whole text file as UTF-8, without its byte order mark. UTF-16 is converted; line ends are left alone.
std::string readTextFile(const std::filesystem::path& path, uint64_t maxSize = uint64_t{64} << 20);
/// Writes a whole file through an AtomicFile.
void writeFile(const std::filesystem::path& path, ByteView bytes);

/// Sorted by name. Empty for a folder that cannot be read.
std::vector<std::filesystem::path> entriesOf(const std::filesystem::path& folder);

/// A regular file that is read in pieces. Not for two threads at once.
class InputFile {
 public:
  explicit InputFile(const std::filesystem::path& path);
  const std::filesystem::path& path() const { return path_; }
  uint64_t size() const { return size_; }
  /// Throws, before allocating, if the range is not all in the file.
  Bytes read(uint64_t offset, uint64_t size) const;

 private:
  std::filesystem::path path_;
  OpenFile file_;
  uint64_t size_ = 0;
};

/// An output that appears whole or not at all. Make it before the work, so that an unwritable path fails early.
class AtomicFile {
 public:
  explicit AtomicFile(const std::filesystem::path& path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  const std::filesystem::path& path() const { return path_; }
  /// The bytes written so far.
  uint64_t size() const { return size_; }
  void write(ByteView bytes);
  void write(std::string_view text) { write(asBytes(text)); }
  /// Puts the file in place. Without this call, whatever was at the path stays.
  void commit();

 private:
  std::filesystem::path path_;
  std::filesystem::path target_;     // After following links.
  std::filesystem::path temporary_;  // Empty once committed, and for a device such as /dev/null.
  std::ofstream stream_;
  uint64_t size_ = 0;
};

/// A new private folder, removed with its contents by the destructor.
class TemporaryFolder {
 public:
  /// An empty `parent` is the system's temporary folder.
  explicit TemporaryFolder(const std::filesystem::path& parent = {});
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace framescope
