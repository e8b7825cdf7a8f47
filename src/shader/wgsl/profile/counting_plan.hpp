#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "shader/wgsl/generated_names.hpp"
#include "shader/wgsl/module.hpp"

namespace framescope::wgsl {

/// A function, as reached by one chain of calls.
struct CallContext {
  const Decl* function = nullptr;
  /// Both are absent for the entry point.
  std::optional<uint32_t> caller;
  const Stmt* calledFrom = nullptr;
  /// Counts its calls.
  uint32_t counter = 0;
};

enum class SiteKind : uint8_t {
  Statement,
  /// The test at the top of each round of a loop.
  LoopTest,
  /// The right side of `&&` or `||`.
  RightOperand,
};

/// Code that always runs as a whole, in one call context.
struct Site {
  SiteKind kind = SiteKind::Statement;
  const Stmt* stmt = nullptr;
  /// The `&&` or `||` of a RightOperand.
  const Expr* expr = nullptr;
  /// The block in which the statement stands.
  const Stmt* block = nullptr;
  uint32_t context = 0;
  uint32_t counter = 0;
  /// For an if, a case, a `break if` and a loop: the counter of the branch taken, or of the loop's body.
  std::optional<uint32_t> taken;
  /// For a RightOperand: the counter of the left side.
  std::optional<uint32_t> reached;
};

/// Where the counters of one entry point stand. Counter 0 counts invocations. Sites that must run equally often
/// share a counter.
struct CountingPlan {
  std::vector<CallContext> contexts;
  std::vector<Site> sites;
  uint32_t counterCount = 0;
  /// With too many chains of calls, each function has one context, under the first of its callers.
  bool mergedContexts = false;
};

/// Copies the entry point, as the plain function `$0`, and what it calls, once for each context. The copies call
/// `$hit(COUNTER)`, which must return true, and have `discardText` in place of each `discard;`.
std::string copyWithCounters(const Module& module, const EntryPoint& entry, const GeneratedNames& names,
                             std::string_view discardText, CountingPlan& plan);

}  // namespace framescope::wgsl
