#include "shader/glsl/parser.hpp"
#include "shader/words.hpp"

namespace framescope::glsl {

Stmt& Parser::newStatement(Stmt::Kind kind) { return module_.statements_.emplace_back(Stmt{kind, here()}); }

const Expr* Parser::bracketed() {
  expect("(");
  const Expr* value = expression();
  expect(")");
  return value;
}

Stmt& Parser::braces(Stmt& stmt) {
  expect("{");
  scopes_.emplace_back();
  while (!accept("}")) stmt.children.push_back(statement());
  scopes_.pop_back();
  return stmt;
}

const Stmt* Parser::scoped() {
  scopes_.emplace_back();
  const Stmt* stmt = statement();
  scopes_.pop_back();
  return stmt;
}

Stmt& Parser::loop() {
  using enum Stmt::Kind;
  Stmt& stmt = newStatement(peek().is("for") ? For : peek().is("while") ? While : Do);
  take();
  scopes_.emplace_back();
  if (stmt.kind == For) {
    expect("(");
    stmt.start = statement();
    if (stmt.start->kind > Expression || !stmt.start->children.empty())
      fail(stmt.start->range, "a loop cannot start with this");
    if (!peek().is(";")) stmt.value = expression();
    expect(";");
    if (!peek().is(")")) stmt.step = expression();
    expect(")");
  }
  if (stmt.kind == While) stmt.value = bracketed();
  stmt.body = scoped();
  if (stmt.kind == Do) {
    expect("while");
    stmt.value = bracketed();
    expect(";");
  }
  scopes_.pop_back();
  return stmt;
}

Stmt& Parser::byKeyword() {
  using enum Stmt::Kind;
  Stmt& stmt = newStatement(Expression);
  if (accept("if")) {
    stmt.kind = If;
    stmt.value = bracketed();
    stmt.body = scoped();
    if (accept("else")) stmt.otherwise = scoped();
  } else if (accept("switch")) {
    stmt.kind = Switch;
    stmt.value = bracketed();
    braces(stmt);
  } else if (peek().is("case") || peek().is("default")) {
    stmt.kind = Case;
    if (take().is("case")) expression();
    expect(":");
  } else {
    stmt.kind = accept("return")     ? Return
                : accept("break")    ? Break
                : accept("continue") ? Continue
                : accept("discard")  ? Discard
                                     : Expression;
    if (stmt.kind <= Return && !peek().is(";")) stmt.value = expression();
    expect(";");
  }
  return stmt;
}

const Stmt* Parser::statement() {
  const DepthGuard guard(depth_, kMostDepth, here());
  Stmt& stmt = peek().is("{")                         ? braces(newStatement(Stmt::Kind::Block))
               : hasWord("for while do", peek().text) ? loop()
               : startsDeclaration()                  ? declaration()
                                                      : byKeyword();
  stmt.range = since(stmt.range.begin);
  // An empty statement is a block with nothing in it.
  if (stmt.kind == Stmt::Kind::Expression && !stmt.value) stmt.kind = Stmt::Kind::Block;
  return &stmt;
}

}  // namespace framescope::glsl
