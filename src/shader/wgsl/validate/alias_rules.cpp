#include "shader/wgsl/validate/rules.hpp"

namespace framescope::wgsl {
namespace {

/// The variable or pointer parameter that a reference or pointer leads into, or null.
const Decl* rootOfView(const Expr* view) {
  while (view) {
    if (view->kind != ExprKind::Name) {
      view = view->kind == ExprKind::Call && !view->args.empty() ? view->args[0] : view->left;
    } else if (view->decl->kind == DeclKind::Let) {
      view = view->decl->initializer;
    } else {
      return view->decl;
    }
  }
  return nullptr;
}

}  // namespace

void AliasCheck::use(const Expr& view, bool writes, Reached& reached) {
  if (const Decl* root = rootOfView(&view)) reached[root] |= writes;
}

void AliasCheck::check(const Decl& function) {
  Reached reached;
  walk(function.body, [&](const Stmt& stmt) {
    if (stmt.target) use(*stmt.target, true, reached);
    visit(stmt.target, reached, false);
    visit(valueOf(stmt), reached);
  });
  functions_[&function] = std::move(reached);
}

void AliasCheck::visit(const Expr* expr, Reached& reached, bool loads) const {
  if (!expr) return;
  const bool isReference = expr->space != AddressSpace::None;
  if (isReference && loads) use(*expr, false, reached);
  // Taking an address, or a part of a reference, loads nothing yet.
  visit(expr->left, reached, !isReference && !expr->type->is(TypeKind::Pointer));
  visit(expr->right, reached);
  for (const Expr* arg : expr->args) visit(arg, reached);
  if (const Decl* callee = calleeOf(*expr)) call(*expr, *callee, reached);
  if (expr->builtin && (expr->name.starts_with("atomic") || expr->name == "workgroupUniformLoad"))
    use(*expr->args[0], !expr->name.ends_with("Load"), reached);
}

void AliasCheck::call(const Expr& expr, const Decl& callee, Reached& reached) const {
  const auto known = functions_.find(&callee);
  if (known == functions_.end()) return;
  Reached byCall;
  for (const auto& [root, writes] : known->second) {
    if (root->global) byCall[root] = writes;
  }
  for (size_t index = 0; index < expr.args.size(); ++index) {
    const auto parameter = known->second.find(callee.children[index]);
    if (parameter == known->second.end()) continue;
    const Decl* root = rootOfView(expr.args[index]);
    const auto [other, isNew] = byCall.emplace(root, parameter->second);
    if (root && !isNew && (other->second || parameter->second))
      fail(expr.args[index]->range, "'{}' also reaches '{}' in another way, and writes it", callee.name, root->name);
  }
  for (const auto& [root, writes] : byCall) {
    if (root) reached[root] |= writes;
  }
}

}  // namespace framescope::wgsl
