#include <algorithm>
#include <set>

#include "shader/wgsl/validate/rules.hpp"

namespace framescope::wgsl {
namespace {

constexpr int kMostStatementDepth = 127;

/// The components of the vector itself that a swizzle, or a swizzle of swizzles, names.
std::vector<uint32_t> swizzledComponents(const Expr& swizzle) {
  const auto isSwizzle = [](const Expr& expr) {
    if (expr.kind != ExprKind::Member) return false;
    const Type* base = expr.left->type;
    return (base->is(TypeKind::Pointer) ? base->element : base)->is(TypeKind::Vector);
  };
  if (!isSwizzle(swizzle)) return {};
  const std::vector<uint32_t> inner = swizzledComponents(*swizzle.left);
  std::vector<uint32_t> components(swizzle.type->width());
  for (size_t i = 0; i < components.size(); ++i) {
    const uint32_t picked = (swizzle.selector >> (2 * i)) & 3;
    components[i] = inner.empty() ? picked : inner[picked];
  }
  return components;
}

void checkAssignment(const Stmt& stmt) {
  if (!stmt.target) {
    const Type* type = stmt.value->type;
    if (!type->constructible && !type->is(TypeKind::Pointer) && !type->is(TypeKind::Texture) &&
        !type->is(TypeKind::Sampler))
      fail(stmt.value->range, "a value cannot have the type {}", typeName(type));
    checkArrays(type, AddressSpace::None, stmt.value->range);
    return;
  }
  checkRightOperand(stmt.op, stmt.target->type->leaf()->kind, *stmt.value);
  const std::vector<uint32_t> components = swizzledComponents(*stmt.target);
  if (std::set(components.begin(), components.end()).size() < components.size())
    fail(stmt.target->range, "this assigns to one component twice");
}

/// A `continue` of the loop whose body holds the statement, or null.
const Stmt* continueIn(const Stmt* stmt) {
  if (!stmt || stmt->isLoop()) return nullptr;
  if (stmt->kind == StmtKind::Continue) return stmt;
  for (const Stmt* child : stmt->children) {
    if (const Stmt* found = continueIn(child)) return found;
  }
  const Stmt* found = continueIn(stmt->body);
  return found ? found : continueIn(stmt->next);
}

void checkContinuing(const Stmt& loop) {
  std::set<const Decl*> used;
  walk(loop.next, [&](const Stmt& stmt) {
    for (const Expr* root : {static_cast<const Expr*>(stmt.target), valueOf(stmt)})
      walk(root, [&](const Expr& expr) { used.insert(expr.decl); });
  });
  const Stmt* skip = nullptr;
  for (const Stmt* stmt : loop.body->children) {
    if (skip && stmt->decl && used.contains(stmt->decl))
      fail(skip->range, "this skips the declaration of '{}', which the continuing block uses", stmt->decl->name);
    if (!skip) skip = continueIn(stmt);
  }
}

void checkStatement(const Stmt* stmt, int depth) {
  if (!stmt) return;
  if (depth > kMostStatementDepth) fail(stmt->range, "nested more than {} levels deep", kMostStatementDepth);
  if (stmt->decl) checkDeclaration(*stmt->decl);
  checkExpression(stmt->target);
  checkExpression(stmt->value);
  for (const Expr* selector : stmt->selectors) checkExpression(selector);
  if (stmt->kind == StmtKind::Assign) checkAssignment(*stmt);
  if (stmt->kind == StmtKind::Loop && stmt->next) checkContinuing(*stmt);
  if (const Stmt* first = stmt->initializer; first && first->decl && first->decl->kind == DeclKind::Assertion)
    fail(first->range, "a for loop cannot start with const_assert");
  checkStatement(stmt->initializer, depth + 1);
  for (const Stmt* child : stmt->children) checkStatement(child, depth + 1);
  checkStatement(stmt->body, depth + 1);
  checkStatement(stmt->next, depth + 1);
}

}  // namespace

void checkStatements(const Decl& function) { checkStatement(function.body, 1); }

}  // namespace framescope::wgsl
