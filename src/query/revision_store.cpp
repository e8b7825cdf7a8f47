#include "query/revision_store.hpp"

#include <charconv>
#include <fstream>

#include "base/error.hpp"
#include "base/files.hpp"

namespace framescope::query {
namespace {

std::string shortHash(std::string_view text) { return hashOf(asBytes(text)).hex().substr(0, 12); }

void saveText(const std::filesystem::path& path, const std::string& text) {
  std::error_code failure;
  std::filesystem::create_directories(path.parent_path(), failure);
  if (failure) throw inputError("cannot make {}: {}", pathText(path.parent_path()), failure.message());
  writeFile(path, asBytes(text));
}

std::optional<std::string> loadText(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored) ? std::optional(readTextFile(path)) : std::nullopt;
}

/// From samples of it, since a capture may have gigabytes. Its calls are compressed, so any change moves all that
/// follows.
std::string identityOfContents(const std::filesystem::path& capture) {
  constexpr uint64_t kSamples = 16, kSampleBytes = 1 << 16;
  std::error_code gone;
  const uint64_t size = std::filesystem::file_size(capture, gone);
  std::ifstream file(capture, std::ios::binary);
  std::string identity = std::to_string(size), sample(std::min(size, kSampleBytes), '\0');
  for (uint64_t index = 0; index <= kSamples; ++index) {
    file.seekg(static_cast<std::streamoff>((size - sample.size()) * index / kSamples));
    file.read(sample.data(), std::ssize(sample));
    identity += shortHash(sample);
  }
  return identity;
}

/// Earlier releases saved results under this, which a copy of the file does not keep.
std::string identityOfTime(const std::filesystem::path& capture) {
  std::error_code gone;
  return fmt::format("{} {}", std::filesystem::file_size(capture, gone),
                     static_cast<int64_t>(std::filesystem::last_write_time(capture, gone).time_since_epoch().count()));
}

}  // namespace

RevisionStore::RevisionStore(const std::filesystem::path& capture, const std::string& original,
                             std::string_view language)
    : capture_(capture),
      folder_(std::filesystem::path(capture).concat(".shaders") / shortHash(original)),
      ending_(fmt::format(".{}", language)) {}

std::map<uint32_t, std::string> RevisionStore::revisions() const {
  std::map<uint32_t, std::string> found;
  std::error_code none;
  for (const auto& entry : std::filesystem::directory_iterator(folder_, none)) {
    const std::string name = pathText(entry.path().filename());
    uint32_t number = 0;
    std::from_chars(name.data(), name.data() + name.size(), number);
    if (number > 0 && name == std::to_string(number) + ending_) found[number] = readTextFile(entry.path());
  }
  return found;
}

uint32_t RevisionStore::add(const std::string& source) const {
  uint32_t last = 0;
  for (const auto& [number, text] : revisions()) {
    if (text == source) return number;
    last = number;
  }
  saveText(folder_ / (std::to_string(last + 1) + ending_), source);
  return last + 1;
}

std::optional<std::string> RevisionStore::draft() const { return loadText(folder_ / ("draft" + ending_)); }

void RevisionStore::setDraft(const std::string& source) const {
  if (!source.empty()) return saveText(folder_ / ("draft" + ending_), source);
  std::error_code absent;
  std::filesystem::remove(folder_ / ("draft" + ending_), absent);
}

void RevisionStore::replaceDraft(const std::string& source, const std::string& known) const {
  if (const std::optional<std::string> other = draft(); other && other != known && other != source) add(*other);
  setDraft(source);
}

std::filesystem::path RevisionStore::resultPath(const std::string& identity, const std::string& source,
                                                uint32_t event) const {
  return folder_ / "results" / (shortHash(fmt::format("{} {} {}", identity, event, source)) + ".json");
}

std::optional<std::string> RevisionStore::result(const std::string& source, uint32_t event) const {
  const auto saved = loadText(resultPath(identityOfContents(capture_), source, event));
  return saved ? saved : loadText(resultPath(identityOfTime(capture_), source, event));
}

void RevisionStore::setResult(const std::string& source, uint32_t event, const std::string& result) const {
  saveText(resultPath(identityOfContents(capture_), source, event), result);
}

}  // namespace framescope::query
