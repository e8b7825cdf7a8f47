#pragma once

#include "shader/edits.hpp"
#include "shader/glsl/module.hpp"

namespace framescope::glsl {

/// A shader that draws numbers in place of what it drew. A vertex shader gives each vertex's as a point, somewhere on
/// the target, for `fragment` to draw. Blending adds them up.
struct Readout {
  std::string source;
  std::string fragment;
  /// A float uniform that says which group of the numbers to draw, from 0.
  std::string groupUniform;
  uint32_t groups = 1;
  /// A group has four numbers for each.
  uint32_t targets = 1;
};

/// Changes a valid module's text, after preprocessing, and gives a whole shader again.
class ShaderEditor : public SourceEdits {
 public:
  explicit ShaderEditor(const Module& module);

  /// One that the shader does not have.
  std::string name(std::string_view stem) const { return prefix_ + std::string(stem); }
  /// Puts a declaration before all the shader's own.
  void declare(std::string_view declaration) { declarations_.append(declaration).append("\n"); }
  /// Declares a float, and gives its name.
  std::string addFloat(std::string_view stem, double value = 0);
  void replaceBuiltin(std::string_view builtin, const std::string& replacement);
  /// Puts braces round a statement that is a loop's body or a branch, with `first` at its start. Call close() once all
  /// within it has been edited.
  void open(const Stmt& stmt, std::string_view first) { insert(stmt.range.begin, fmt::format("{{ {} ", first)); }
  void close(const Stmt& stmt, std::string_view last = "") { insert(stmt.range.end, fmt::format(" {} }}", last)); }

  /// Turns each discard into the zeroing of a float, and gives that float's name. It is "1.0" if there is none.
  std::string surviveDiscards();
  /// For the start of a loop's body, so that a loop which only a discard would have ended still ends.
  std::string leaveIfDiscarded() const { return alive_.empty() ? "" : fmt::format("if ({} == 0.0) break;", alive_); }

  std::string finish() const;
  /// `statements` run after all of `main`. `declarations` come after all the shader's own.
  std::string finishThen(std::string_view declarations, std::string_view statements);
  /// `numbers` are expressions, which are evaluated after `main`. So is `place`, which puts a vertex's point between 0
  /// and 1.
  Readout finishAsReadout(std::vector<std::string> numbers, uint32_t mostTargets, const std::string& place = "");

 private:
  std::string vertexReadout(Readout& readout, const std::string& choice, const std::string& place);

  const Module& module_;
  std::string prefix_ = "fs_";
  std::string declarations_;
  std::string alive_;
};

}  // namespace framescope::glsl
