#include "base/open_file.hpp"

#include <cerrno>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#endif

namespace framescope {

namespace fs = std::filesystem;

#ifdef _WIN32

OpenFile openToRead(const fs::path& path) {
  HANDLE file = CreateFileW(path.c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                            OPEN_EXISTING, 0, nullptr);
  if (file != INVALID_HANDLE_VALUE)
    return OpenFile(_fdopen(_open_osfhandle(reinterpret_cast<intptr_t>(file), _O_RDONLY | _O_BINARY), "rb"));
  errno = GetLastError() == ERROR_SHARING_VIOLATION ? EBUSY : EACCES;
  return nullptr;
}

std::optional<uint64_t> seekIn(const OpenFile& file, uint64_t offset, int origin) {
  if (_fseeki64(file.get(), static_cast<int64_t>(offset), origin) != 0) return std::nullopt;
  return _ftelli64(file.get());
}

std::error_code replaceFile(const fs::path& from, const fs::path& to) {
  std::error_code failure, ignored;
  // A virus scanner or the search index holds a new file for a moment.
  for (int attempt = 0; attempt < 20; ++attempt, Sleep(100)) {
    fs::rename(from, to, failure);
    if (!failure) break;
    // A file that openToRead holds can be moved aside, though not replaced. It goes once it is closed.
    const fs::path aside = fs::path(from).concat(".old");
    fs::rename(to, aside, ignored);
    if (ignored) continue;
    fs::rename(from, to, failure);
    if (!failure) {
      fs::remove(aside, ignored);
      break;
    }
    fs::rename(aside, to, ignored);
  }
  return failure;
}

#else

OpenFile openToRead(const fs::path& path) { return OpenFile(std::fopen(path.c_str(), "rb")); }

std::optional<uint64_t> seekIn(const OpenFile& file, uint64_t offset, int origin) {
  if (fseeko(file.get(), static_cast<off_t>(offset), origin) != 0) return std::nullopt;
  return ftello(file.get());
}

std::error_code replaceFile(const fs::path& from, const fs::path& to) {
  std::error_code failure;
  fs::rename(from, to, failure);
  return failure;
}

#endif

}  // namespace framescope
