#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace framescope::query {

/// The edits of one shader module, as plain files in a folder: `1.wgsl` or `1.glsl`, and so on, what was measured of
/// each, and `draft.wgsl` for an edit that has not been measured. The folder is made by the first edit.
class RevisionStore {
 public:
  /// `original` is the module's own source, by which its folder beside the capture is named.
  RevisionStore(const std::filesystem::path& capture, const std::string& original, std::string_view language);

  const std::filesystem::path& folder() const { return folder_; }

  /// Their sources, by number.
  std::map<uint32_t, std::string> revisions() const;
  /// Gives its number, which is that of an equal revision if there is one.
  uint32_t add(const std::string& source) const;

  std::optional<std::string> draft() const;
  /// Empty text removes it.
  void setDraft(const std::string& source) const;
  /// The same, from an editor that last saw `known` there. Any other draft is kept as a revision.
  void replaceDraft(const std::string& source, const std::string& known) const;

  /// JSON text. A result holds only for this very text, in this event of this capture.
  std::optional<std::string> result(const std::string& source, uint32_t event) const;
  void setResult(const std::string& source, uint32_t event, const std::string& result) const;

 private:
  std::filesystem::path resultPath(const std::string& identity, const std::string& source, uint32_t event) const;

  std::filesystem::path capture_;
  std::filesystem::path folder_;
  std::string ending_;
};

}  // namespace framescope::query
