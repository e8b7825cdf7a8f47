#pragma once

#include <span>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "shader/wgsl/module.hpp"

namespace framescope::wgsl {

/// The variable, parameter or value that a reference or pointer leads into, looking through `let` pointers. Null for
/// the result of a call or an operator.
const Decl* rootOf(const Expr& expr);

/// Whether a statement, or one within it, assigns to a variable or takes its address.
bool mayChange(const Decl& variable, const Stmt& within);

/// Whether an expression is a texture fetch, an atomic, or a read of storage or workgroup memory.
bool isFetch(const Expr& expr);

/// The outermost fetches in an expression.
std::vector<const Expr*> fetchesIn(const Expr* expr);

/// Which values reach which, in one entry point. The order of statements is not looked at, so the answers err on the
/// side of a dependency.
class Flow {
 public:
  explicit Flow(const EntryPoint& entry);

  /// Whether a statement only sets a variable that never reaches an output, so that a compiler removes it.
  bool isDead(const Stmt& stmt) const;

  /// Fetches elsewhere whose results an expression needs: those that set its variables, or with `indirect` also
  /// those further back.
  std::vector<const Expr*> fetchesBehind(const Expr& expr, bool indirect) const;

  /// The module-scope texture or sampler that an expression names. Through a parameter, that of the first caller.
  const Decl* handleBehind(const Expr& expr) const;

  /// The expressions that give a variable or parameter its values, and the places in it that are assigned to.
  std::span<const Expr* const> sourcesOf(const Decl& decl) const;

 private:
  void add(const Stmt& stmt, std::vector<const Expr*>& needed);

  std::unordered_map<const Decl*, std::vector<const Expr*>> sources_;
  std::unordered_set<const Decl*> live_;
};

}  // namespace framescope::wgsl
