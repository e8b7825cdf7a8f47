#include <unordered_set>

#include "shader/wgsl/resolver.hpp"

namespace framescope::wgsl {

void Resolver::functionBody(Decl& function) {
  function_ = &function;
  scopeStart_ = 0;
  for (Decl* parameter : function.children) declareLocal(*parameter);
  statements(*function.body, {});
  leaveScope(0);
  if (function.typeExpr && (function.body->exits & kNext) != 0) {
    const uint32_t end = function.body->range.end;
    fail({end - 1, end}, "'{}' can end without returning a value", function.name);
  }
}

/// Resolves a block in the current scope.
void Resolver::statements(Stmt& block, Jumps jumps) {
  for (Stmt* child : block.children) {
    statement(*child, jumps);
    if ((block.exits & kNext) != 0) block.exits = (block.exits & ~kNext) | child->exits;
  }
}

void Resolver::condition(Expr& expr) {
  value(expr);
  convert(expr, scalarType(TypeKind::Bool));
}

void Resolver::statement(Stmt& stmt, Jumps jumps) {
  const size_t outerStart = scopeStart_;
  const bool opensScope = stmt.kind == StmtKind::Block || stmt.isLoop();
  const size_t mark = locals_.size();
  if (opensScope) scopeStart_ = mark;
  switch (stmt.kind) {
    case StmtKind::Block:
      statements(stmt, jumps);
      break;
    case StmtKind::Declare:
      declaration(*stmt.decl);
      if (stmt.decl->kind != DeclKind::Assertion) declareLocal(*stmt.decl);
      break;
    case StmtKind::Assign:
    case StmtKind::Increment:
      assignment(stmt);
      break;
    case StmtKind::Call: {
      expression(*stmt.value);
      const Decl* callee = calleeOf(*stmt.value);
      const bool mayDrop = stmt.value->type->is(TypeKind::Void) ||
                           (callee ? !callee->attribute("must_use") : stmt.value->name.starts_with("atomic"));
      if (!mayDrop) fail(stmt.value->range, "the result of '{}' must be used", stmt.value->name);
      break;
    }
    case StmtKind::If:
      condition(*stmt.value);
      statement(*stmt.body, jumps);
      if (stmt.next) statement(*stmt.next, jumps);
      stmt.exits = stmt.body->exits | (stmt.next ? stmt.next->exits : stmt.exits);
      break;
    case StmtKind::Switch:
      switchStatement(stmt, jumps);
      break;
    default:
      stmt.isLoop() ? loop(stmt, jumps) : jump(stmt, jumps);
  }
  if (opensScope) leaveScope(mark);
  scopeStart_ = outerStart;
}

void Resolver::assignment(Stmt& stmt) {
  if (stmt.target) value(*stmt.target);
  if (stmt.value) value(*stmt.value);
  if (!stmt.target) return;
  const Expr& target = *stmt.target;
  if (target.space == AddressSpace::None || target.access == Access::Read || !target.type->constructible) {
    fail(target.range, "this cannot be assigned to: it is not a variable that can be written");
  }
  if (target.space == AddressSpace::Storage) function_->effects |= kWritesResources;
  if (stmt.kind == StmtKind::Increment) {
    if (!target.type->isInteger()) fail(target.range, "++ and -- need an integer, not {}", typeName(target.type));
  } else if (stmt.op == Tok::Assign) {
    convert(*stmt.value, target.type);
  } else {
    Expr combined{.kind = ExprKind::Binary,
                  .op = stmt.op,
                  .range = stmt.range,
                  .name = "compound assignment",
                  .left = stmt.target,
                  .right = stmt.value,
                  .phase = Phase::Runtime};
    combined.type = binaryType(combined);
    convert(combined, target.type);
  }
}

void Resolver::jump(Stmt& stmt, Jumps jumps) {
  if (stmt.kind == StmtKind::Discard) {
    function_->effects |= kDiscards | kNeedsFragment;
  } else if (stmt.kind == StmtKind::Return) {
    if (!jumps.canReturn) fail(stmt.range, "a continuing block cannot return");
    if (stmt.value) {
      value(*stmt.value);
      convert(*stmt.value, function_->type);
    } else if (function_->typeExpr) {
      fail(stmt.range, "'{}' must return a value", function_->name);
    }
    stmt.exits = kReturns;
  } else if (stmt.kind == StmtKind::BreakIf) {
    if (jumps.breakIf != &stmt) fail(stmt.range, "'break if' must come last in a continuing block");
    condition(*stmt.value);
    stmt.exits = kBreaks | kNext;
  } else {
    const bool breaks = stmt.kind == StmtKind::Break;
    if (!(breaks ? jumps.canBreak : jumps.canContinue)) {
      fail(stmt.range, "there is nothing here to {}", breaks ? "break out of" : "continue");
    }
    stmt.exits = breaks ? kBreaks : kContinues;
  }
}

void Resolver::switchStatement(Stmt& stmt, Jumps jumps) {
  const Type* selectorType = value(*stmt.value);
  if (!selectorType->isInteger()) fail(stmt.value->range, "switch needs an integer, not {}", typeName(selectorType));
  std::unordered_set<int64_t> seen;
  int defaults = 0;
  jumps.canBreak = true;
  stmt.exits = 0;
  for (Stmt* clause : stmt.children) {
    for (Expr* selector : clause->selectors) {
      if (!selector) {
        ++defaults;
        continue;
      }
      if (!seen.insert(constantInteger(*selector)).second) fail(selector->range, "this case is repeated");
      if (selectorType->isAbstract()) selectorType = selector->type;
    }
    statement(*clause->body, jumps);
    stmt.exits |= clause->body->exits;
  }
  const Type* compared = concreteType(arena_, selectorType);
  convert(*stmt.value, compared);
  for (const Stmt* clause : stmt.children) {
    for (const Expr* selector : clause->selectors) {
      if (selector) convert(*selector, compared);
    }
  }
  if (defaults != 1) fail(stmt.value->range, "a switch needs exactly one default");
  if ((stmt.exits & kBreaks) != 0) stmt.exits = (stmt.exits & ~kBreaks) | kNext;
}

void Resolver::loop(Stmt& stmt, Jumps jumps) {
  const Jumps inBody{.canBreak = true, .canContinue = true, .canReturn = jumps.canReturn};
  if (stmt.initializer) statement(*stmt.initializer, jumps);
  if (stmt.value) condition(*stmt.value);
  // A continuing block sees the body's declarations; a for loop's update does not.
  stmt.kind == StmtKind::Loop ? statements(*stmt.body, inBody) : statement(*stmt.body, inBody);
  uint8_t exits = stmt.body->exits;
  if (stmt.next) {
    const Stmt* last = stmt.next->children.empty() ? nullptr : stmt.next->children.back();
    statement(*stmt.next, {.canReturn = false, .breakIf = last});
    if ((exits & (kNext | kContinues)) != 0) exits |= stmt.next->exits;
  }
  stmt.exits = (exits & kReturns) | (stmt.value || (exits & kBreaks) != 0 ? kNext : 0);
  if (stmt.exits == 0) fail({stmt.start, stmt.body->start}, "this loop never ends");
}

}  // namespace framescope::wgsl
