#include "shader/wgsl/profile/flow.hpp"

#include <algorithm>

#include "shader/wgsl/predeclared.hpp"

namespace framescope::wgsl {
namespace {

/// The variable that a statement sets, if that is all that it does.
const Decl* onlyResultOf(const Stmt& stmt) {
  bool hasEffects = false;
  const auto check = [&](const Expr& expr) {
    hasEffects = hasEffects || calleeOf(expr) || (expr.builtin && expr.builtin->rule == CallRule::Pointer);
  };
  walk(stmt.target, check);
  walk(valueOf(stmt), check);
  if (hasEffects) return nullptr;
  if (!stmt.target) return stmt.decl;
  const Decl* root = rootOf(*stmt.target);
  return root && root->kind == DeclKind::Var && root->space <= AddressSpace::Private ? root : nullptr;
}

void collectFetches(const Expr* expr, std::vector<const Expr*>& fetches) {
  // Taking an address reads nothing.
  if (!expr || (expr->kind == ExprKind::Unary && expr->op == Tok::And)) return;
  if (isFetch(*expr)) return fetches.push_back(expr);
  collectFetches(expr->left, fetches);
  collectFetches(expr->right, fetches);
  for (const Expr* arg : expr->args) collectFetches(arg, fetches);
}

}  // namespace

const Decl* rootOf(const Expr& expr) {
  for (const Expr* part = &expr;;) {
    const bool isPointer = part->type->is(TypeKind::Pointer);
    if (part->kind == ExprKind::Name) {
      if (!isPointer || !part->decl->initializer) return part->decl;
      part = part->decl->initializer;
    } else if (part->kind == ExprKind::Call && isPointer) {
      part = part->args[0];
    } else if (part->kind == ExprKind::Index || part->kind == ExprKind::Member ||
               (part->kind == ExprKind::Unary && (isPointer || part->op == Tok::Star))) {
      part = part->left;
    } else {
      return nullptr;
    }
  }
}

bool mayChange(const Decl& variable, const Stmt& within) {
  bool changes = false;
  const auto takesAddress = [&](const Expr& expr) {
    changes |= expr.kind == ExprKind::Unary && expr.op == Tok::And && rootOf(*expr.left) == &variable;
  };
  walk(&within, [&](const Stmt& stmt) {
    changes |= stmt.target && rootOf(*stmt.target) == &variable;
    walk(stmt.target, takesAddress);
    walk(valueOf(stmt), takesAddress);
  });
  return changes;
}

bool isFetch(const Expr& expr) {
  if (!expr.builtin) return expr.space == AddressSpace::Storage || expr.space == AddressSpace::Workgroup;
  const std::string_view name = expr.name;
  return name.starts_with("textureSample") || name.starts_with("textureGather") || name == "textureLoad" ||
         name.starts_with("atomic") || name == "workgroupUniformLoad";
}

std::vector<const Expr*> fetchesIn(const Expr* expr) {
  std::vector<const Expr*> fetches;
  collectFetches(expr, fetches);
  return fetches;
}

Flow::Flow(const EntryPoint& entry) {
  std::vector<const Expr*> needed;
  for (const Decl* decl : entry.uses) {
    walk(decl->body, [&](const Stmt& stmt) { add(stmt, needed); });
  }
  while (!needed.empty()) {
    const Expr* next = needed.back();
    needed.pop_back();
    walk(next, [&](const Expr& expr) {
      if (expr.kind != ExprKind::Name || !live_.insert(expr.decl).second) return;
      const std::vector<const Expr*>& sources = sources_[expr.decl];
      needed.insert(needed.end(), sources.begin(), sources.end());
    });
  }
}

void Flow::add(const Stmt& stmt, std::vector<const Expr*>& needed) {
  const Decl* result = stmt.target ? rootOf(*stmt.target) : stmt.decl;
  const bool isLocal = result && result->space <= AddressSpace::Private;
  for (const Expr* part : {static_cast<const Expr*>(stmt.target), valueOf(stmt)}) {
    if (!part) continue;
    if (isLocal) sources_[result].push_back(part);
    if (!onlyResultOf(stmt)) needed.push_back(part);
    walk(part, [&](const Expr& expr) {
      if (!calleeOf(expr)) return;
      for (size_t i = 0; i < expr.args.size(); ++i) sources_[expr.decl->children[i]].push_back(expr.args[i]);
    });
  }
}

const Decl* Flow::handleBehind(const Expr& expr) const {
  const Decl* decl = rootOf(expr);
  while (decl && !decl->global) {
    const auto sources = sources_.find(decl);
    decl = sources == sources_.end() || sources->second.empty() ? nullptr : rootOf(*sources->second[0]);
  }
  return decl;
}

std::span<const Expr* const> Flow::sourcesOf(const Decl& decl) const {
  const auto found = sources_.find(&decl);
  if (found == sources_.end()) return {};
  return found->second;
}

bool Flow::isDead(const Stmt& stmt) const {
  const Decl* result = onlyResultOf(stmt);
  return result && !live_.contains(result);
}

std::vector<const Expr*> Flow::fetchesBehind(const Expr& expr, bool indirect) const {
  constexpr size_t kMostFetches = 3;
  constexpr size_t kMostSteps = 200;
  std::vector<const Expr*> fetches;
  std::vector<const Expr*> pending{&expr};
  std::unordered_set<const Decl*> seen;
  for (size_t next = 0; next < std::min(pending.size(), kMostSteps) && fetches.size() < kMostFetches; ++next) {
    walk(pending[next], [&](const Expr& part) {
      const auto sources = sources_.find(part.kind == ExprKind::Name ? part.decl : nullptr);
      if (sources == sources_.end() || !seen.insert(part.decl).second) return;
      for (const Expr* source : sources->second) {
        const size_t before = fetches.size();
        collectFetches(source, fetches);
        if (indirect && fetches.size() == before) pending.push_back(source);
      }
    });
  }
  fetches.resize(std::min(fetches.size(), kMostFetches));
  return fetches;
}

}  // namespace framescope::wgsl
