#pragma once

#include <optional>
#include <string>

#include "shader/wgsl/module.hpp"

// Takes one statement out of a shader, so that the shader can be timed without it. The statement's inputs are still
// consumed, and its results are replaced by values that depend on a uniform: a compiler can delete neither the work
// before it nor the work after. A branch around it would not do, since some adapters run branches that no lane takes.
namespace framescope::wgsl {

struct CutBindings {
  /// Free in group 0. They get a uniform vec4u of zeros, and a storage buffer that is never written.
  uint32_t uniform = 0;
  uint32_t storage = 1;
};

struct CutShader {
  std::string source;
  /// The entry point uses the uniform and all that it used before; the storage buffer only if this is set.
  bool usesStorage = false;
  /// Where, in `source`, the statements that stand in are.
  Range standIn;
};

/// Whether a statement copies a large table that nothing changes, neither where it was nor in the copy.
bool copiesTable(const Decl& function, const Stmt& stmt);

/// `stmt` stands in a block of `function`, or is that function's whole body. Lines keep their numbers. Gives nothing
/// for a statement that jumps out, discards, or gives a result that has no stand-in.
std::optional<CutShader> cutStatement(const Module& module, const EntryPoint& entry, const Decl& function,
                                      const Stmt& stmt, CutBindings bindings);

}  // namespace framescope::wgsl
