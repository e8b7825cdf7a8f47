#include "base/files.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <future>
#include <random>
#include <utility>

#ifdef __linux__
#include <fcntl.h>
#include <unistd.h>
#endif

#include "base/error.hpp"
#include "base/process.hpp"
#include "base/utf8.hpp"

namespace framescope {

namespace fs = std::filesystem;

namespace {

std::string randomName() { return fmt::format("{:08x}", std::random_device()()); }

Error cannotWrite(const fs::path& path) {
  const bool locked = kSystem == System::Windows && errno == EACCES;
  return inputError("cannot write {}: {}", pathText(path),
                    errno == ENOENT ? "no such folder"
                    : locked        ? "it is read-only, or open in another program"
                                    : std::strerror(errno));
}

/// The start of a file stays cached for whoever reads it next.
constexpr uint64_t kMostCachedBytes = uint64_t{64} << 20;
constexpr uint64_t kWriteBehindBytes = uint64_t{16} << 20;

/// Starts the rest on its way to the disk, and frees the cache of what has arrived. A large file then passes through
/// the same few pages, which costs less than fresh ones and pushes nothing else out.
void writeBehind([[maybe_unused]] const fs::path& path) {
#ifdef __linux__
  // The call waits for a busy disk, and the writer must not.
  thread_local std::future<void> running;
  if (running.valid() && running.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
  running = std::async(std::launch::async, [path] {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0) return;
    posix_fadvise(file, kMostCachedBytes, 0, POSIX_FADV_DONTNEED);
    close(file);
  });
#endif
}

std::string fromUtf16(ByteView bytes, bool bigEndian) {
  std::u16string units;
  for (size_t at = 0; at + 1 < bytes.size(); at += 2)
    units += static_cast<char16_t>(bigEndian ? bytes[at] << 8 | bytes[at + 1] : bytes[at + 1] << 8 | bytes[at]);
  return utf8FromUtf16(units);
}

}  // namespace

std::string pathText(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

fs::path pathFromText(std::string_view text) {
#ifdef _WIN32
  return std::u8string(text.begin(), text.end());
#else
  return text;
#endif
}

Bytes readFile(const fs::path& path, uint64_t maxSize) {
  const InputFile file(path);
  if (file.size() > maxSize) {
    throw inputError("{} is too large: {} bytes, and the limit is {}", pathText(path), file.size(), maxSize);
  }
  return file.read(0, file.size());
}

std::string readTextFile(const fs::path& path, uint64_t maxSize) {
  const Bytes bytes = readFile(path, maxSize);
  const std::string_view text = asText(bytes);
  // Windows PowerShell's `>` writes UTF-16.
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    return fromUtf16(ByteView(bytes).subspan(2), bytes[0] == 0xfe);
  }
  return std::string(text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0));
}

void writeFile(const fs::path& path, ByteView bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

std::vector<fs::path> entriesOf(const fs::path& folder) {
  std::error_code ignored;
  std::vector<fs::path> entries(fs::directory_iterator(folder, ignored), {});
  std::ranges::sort(entries);
  return entries;
}

InputFile::InputFile(const fs::path& path) : path_(path) {
  std::error_code failure;
  const fs::file_status status = fs::status(path, failure);
  if (status.type() == fs::file_type::not_found) throw inputError("cannot read {}: no such file", pathText(path));
  if (fs::is_directory(status)) throw inputError("cannot read {}: it is a folder", pathText(path));
  if (!failure && !fs::is_regular_file(status)) throw inputError("cannot read {}: not a regular file", pathText(path));
  file_ = openToRead(path);
  if (!file_) throw inputError("cannot read {}: {}", pathText(path), std::strerror(errno));
  size_ = seekIn(file_, 0, SEEK_END).value_or(0);
}

Bytes InputFile::read(uint64_t offset, uint64_t size) const {
  if (offset > size_ || size > size_ - offset) throw inputError("{} is cut off", pathText(path_));
  Bytes bytes(size);
  if (size > 0 && (!seekIn(file_, offset, SEEK_SET) || std::fread(bytes.data(), 1, size, file_.get()) != size))
    throw inputError("cannot read {}: it changed while open, or the disk failed", pathText(path_));
  return bytes;
}

AtomicFile::AtomicFile(const fs::path& path) : path_(path), target_(path) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  if (path.empty()) throw inputError("the output file's name is empty");
  if (fs::is_directory(status) || !path.has_filename()) {
    throw inputError("cannot write {}: it is a folder; name a file in it", pathText(path));
  }
  if (fs::is_regular_file(status)) {
    target_ = fs::canonical(path);
    // A rename would replace even a read-only file.
    if (!std::ofstream(target_, std::ios::app)) throw cannotWrite(path);
  }
  // A rename would put a plain file in place of a device or a pipe.
  if (!fs::is_other(status)) temporary_ = target_.parent_path() / (".framescope-" + randomName() + ".tmp");
  stream_.open(temporary_.empty() ? target_ : temporary_, std::ios::binary);
  if (!stream_) throw cannotWrite(path);
  if (fs::is_regular_file(status)) fs::permissions(temporary_, status.permissions(), ignored);
}

AtomicFile::~AtomicFile() {
  stream_.close();
  std::error_code ignored;
  if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

void AtomicFile::write(ByteView bytes) {
  stream_.write(asText(bytes).data(), static_cast<std::streamsize>(bytes.size()));
  if (!stream_) throw cannotWrite(path_);
  const uint64_t before = std::exchange(size_, size_ + bytes.size());
  if (size_ > kMostCachedBytes && size_ / kWriteBehindBytes > before / kWriteBehindBytes) writeBehind(temporary_);
}

void AtomicFile::commit() {
  stream_.close();
  if (!stream_) throw cannotWrite(path_);
  const fs::path written = std::exchange(temporary_, {});
  if (written.empty()) return;
  if (const std::error_code failure = replaceFile(written, target_)) {
    throw inputError("cannot replace {}: {}. Close any program that has it open. The new file is kept as {}",
                     pathText(path_), failure.message(), pathText(written));
  }
}

TemporaryFolder::TemporaryFolder(const fs::path& parent) {
  std::error_code failure;
  const fs::path base = parent.empty() ? fs::temp_directory_path(failure) : parent;
  while (!failure) {
    path_ = fs::absolute(base) / ("framescope-" + randomName());
    if (!fs::create_directory(path_, failure)) continue;
    fs::permissions(path_, fs::perms::owner_all, failure);
    return;
  }
  throw inputError("cannot make a temporary folder: {}. Set {} to a writable folder", failure.message(),
                   kSystem == System::Windows ? "TMP" : "TMPDIR");
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace framescope
