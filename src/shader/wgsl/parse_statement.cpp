#include "shader/wgsl/parser.hpp"

namespace framescope::wgsl {

Stmt* Parser::newStatement(StmtKind kind) {
  return arena_.make(Stmt{.kind = kind, .range = peek().range, .start = peek().range.begin});
}

Stmt* Parser::finish(Stmt* stmt) const {
  stmt->range = since(stmt->range.begin);
  return stmt;
}

/// In the body of `loop`, a continuing block may come last, and becomes that loop's `next`.
Stmt* Parser::block(Stmt* loop) {
  Stmt* stmt = newStatement(StmtKind::Block);
  attributes();
  stmt->start = expect(Tok::LeftBrace, "'{'").range.begin;
  const size_t mark = statements_.size();
  while (!sees(Tok::RightBrace) && !sees(Tok::End)) {
    if (loop && take(Tok::Continuing)) {
      loop->next = block();
      break;
    }
    if (take(Tok::Semicolon)) continue;
    Stmt* child = statement();
    statements_.push_back(child);
  }
  expect(Tok::RightBrace, "'}'");
  stmt->children = collect(statements_, mark);
  return finish(stmt);
}

Stmt* Parser::statement() {
  const DepthGuard guard(nesting_, kMaxNesting, peek().range);
  Stmt* stmt = nullptr;
  switch (peek().kind) {
    case Tok::At:
    case Tok::LeftBrace:
    case Tok::If:
    case Tok::Switch:
    case Tok::Loop:
    case Tok::For:
    case Tok::While:
      return attributedStatement();
    case Tok::Return:
    case Tok::Discard:
    case Tok::Break:
    case Tok::Continue:
      stmt = jump();
      break;
    default:
      stmt = simpleStatement();
  }
  expect(Tok::Semicolon, "';'");
  return finish(stmt);
}

Stmt* Parser::attributedStatement() {
  const uint32_t begin = peek().range.begin;
  for (const Attribute& attribute : attributes()) {
    if (attribute.name != "diagnostic") fail(attribute.range, "a statement cannot have @{}", attribute.name);
  }
  Stmt* stmt = nullptr;
  if (sees(Tok::If)) {
    stmt = ifStatement();
  } else if (sees(Tok::Switch)) {
    stmt = switchStatement();
  } else if (sees(Tok::For)) {
    stmt = forStatement();
  } else if (sees(Tok::Loop) || sees(Tok::While)) {
    stmt = newStatement(sees(Tok::Loop) ? StmtKind::Loop : StmtKind::While);
    if (advance().kind == Tok::While) stmt->value = expression();
    stmt->body = block(stmt->value ? nullptr : stmt);
  } else {
    stmt = block();
  }
  stmt->range.begin = begin;
  return finish(stmt);
}

Stmt* Parser::jump() {
  Stmt* stmt = newStatement(StmtKind::Continue);
  const Tok keyword = advance().kind;
  if (keyword == Tok::Discard) stmt->kind = StmtKind::Discard;
  if (keyword == Tok::Return) stmt->kind = StmtKind::Return;
  if (keyword == Tok::Break) stmt->kind = take(Tok::If) ? StmtKind::BreakIf : StmtKind::Break;
  if (stmt->kind == StmtKind::BreakIf || (keyword == Tok::Return && !sees(Tok::Semicolon))) stmt->value = expression();
  return stmt;
}

/// A declaration, assignment, increment or call, without its semicolon.
Stmt* Parser::simpleStatement() {
  Stmt* stmt = newStatement(StmtKind::Assign);
  if (sees(Tok::Var) || sees(Tok::Let) || sees(Tok::Const) || sees(Tok::ConstAssert)) {
    stmt->kind = StmtKind::Declare;
    stmt->decl = valueDeclaration(stmt->start);
    return finish(stmt);
  }
  if (!take(Tok::Underscore)) stmt->target = unary();
  if (stmt->target && stmt->target->kind == ExprKind::Call && !stmt->target->parenthesised) {
    stmt->kind = StmtKind::Call;
    std::swap(stmt->target, stmt->value);
  } else if (stmt->target && (sees(Tok::PlusPlus) || sees(Tok::MinusMinus))) {
    stmt->kind = StmtKind::Increment;
    stmt->op = advance().kind == Tok::PlusPlus ? Tok::Plus : Tok::Minus;
  } else if (stmt->target && isCompoundAssignment(peek().kind)) {
    stmt->op = static_cast<Tok>(static_cast<int>(advance().kind) - kCompoundDistance);
    stmt->value = expression();
  } else {
    stmt->op = expect(Tok::Assign, "'='").kind;
    stmt->value = expression();
  }
  return finish(stmt);
}

Stmt* Parser::ifStatement() {
  Stmt* stmt = newStatement(StmtKind::If);
  advance();
  stmt->value = expression();
  stmt->body = block();
  if (take(Tok::Else)) stmt->next = sees(Tok::If) ? statement() : block();
  return stmt;
}

Stmt* Parser::switchStatement() {
  Stmt* stmt = newStatement(StmtKind::Switch);
  advance();
  stmt->value = expression();
  attributes();
  expect(Tok::LeftBrace, "'{'");
  const size_t mark = statements_.size();
  while (!take(Tok::RightBrace)) {
    Stmt* clause = switchCase();
    statements_.push_back(clause);
  }
  stmt->children = collect(statements_, mark);
  return stmt;
}

Stmt* Parser::switchCase() {
  Stmt* stmt = newStatement(StmtKind::Case);
  const size_t mark = expressions_.size();
  if (take(Tok::Default)) {
    expressions_.push_back(nullptr);
  } else {
    expect(Tok::Case, "'case', 'default' or '}'");
    do {
      Expr* selector = take(Tok::Default) ? nullptr : expression();
      expressions_.push_back(selector);
    } while (take(Tok::Comma) && !sees(Tok::Colon) && !sees(Tok::LeftBrace) && !sees(Tok::At));
  }
  stmt->selectors = collect(expressions_, mark);
  take(Tok::Colon);
  stmt->body = block();
  return finish(stmt);
}

Stmt* Parser::forStatement() {
  Stmt* stmt = newStatement(StmtKind::For);
  advance();
  expect(Tok::LeftParen, "'('");
  if (!sees(Tok::Semicolon)) stmt->initializer = simpleStatement();
  expect(Tok::Semicolon, "';'");
  if (!sees(Tok::Semicolon)) stmt->value = expression();
  expect(Tok::Semicolon, "';'");
  if (!sees(Tok::RightParen)) stmt->next = simpleStatement();
  if (stmt->next && stmt->next->decl) fail(stmt->next->range, "a for loop's update cannot be a declaration");
  expect(Tok::RightParen, "')'");
  stmt->body = block();
  return stmt;
}

}  // namespace framescope::wgsl
