#pragma once

#include <string>
#include <string_view>

#include "shader/edits.hpp"
#include "shader/wgsl/module.hpp"

namespace framescope::wgsl {

/// Keeps generated code and the user's names apart.
class GeneratedNames {
 public:
  explicit GeneratedNames(const Module& module);

  /// Generated text, with the prefix in place of each '$'.
  std::string expand(std::string_view text) const;
  /// A declaration's name after `edits` has been applied.
  std::string nameOf(const Decl& decl) const;
  /// Renames, within a range, the user's declarations that hide a predeclared name such as `select` or `u32`, since
  /// generated code needs those. Entry points and overrides keep their names, which a pipeline refers to.
  SourceEdits edits(Range within) const;
  SourceEdits edits() const { return edits({0, UINT32_MAX}); }
  /// Part of the source, renamed in that way.
  std::string text(Range range) const { return edits(range).apply(range); }
  /// Declares `$keep`, which uses each of the bindings and does nothing. An entry point that calls it has them all in
  /// its automatic layout, and so takes the same bind groups as one that really uses them.
  std::string keepFunction(std::span<const Binding> bindings) const;

 private:
  const Module& module_;
  std::string prefix_;
};

}  // namespace framescope::wgsl
