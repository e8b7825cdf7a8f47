#pragma once

#include "optimize/candidate.hpp"
#include "record/local_files.hpp"

namespace framescope::optimize {

/// Edits to files, by their paths from the root.
using FileEdits = std::map<std::filesystem::path, shader::TextEdits>;

/// Traces changes to the user's own files. It only reads them.
class Patcher {
 public:
  /// Only files under `root` are looked at, and none of a package's.
  Patcher(const frame::Model& model, const ShaderTexts& shaders, const std::filesystem::path& root);

  /// Nothing unless every part of every option is found.
  std::optional<FileEdits> trace(std::span<const Option* const> options);
  std::string diffOf(const FileEdits& edits);
  std::string patchedText(const std::filesystem::path& file, const shader::TextEdits& edits) {
    return withEdits(textOf(file), edits);
  }
  const std::filesystem::path& root() const { return root_; }

 private:
  struct Line {
    std::filesystem::path file;
    /// Without its line end.
    shader::Range range;
  };
  struct Stretch {
    std::filesystem::path file;
    shader::Range range;
    /// Whether the shader's lines are the file's own, so that a line may be added.
    bool hasOwnLines = false;
  };

  const std::string& textOf(const std::filesystem::path& file);
  std::optional<Line> lineAt(const capture::StackFrame& place, int64_t shift);
  std::vector<Line> linesFor(const std::string& hash, uint32_t line);
  std::optional<Stretch> find(const std::string& hash, shader::Range range);
  std::optional<Stretch> findWithinLine(const std::string& hash, shader::Range range);

  const frame::Model& model_;
  const ShaderTexts& shaders_;
  std::filesystem::path root_;
  record::LocalFiles local_;
  std::map<std::filesystem::path, std::string> texts_;
};

}  // namespace framescope::optimize
