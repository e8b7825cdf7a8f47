#pragma once

#include <string_view>
#include <vector>

#include "shader/wgsl/ast.hpp"

namespace framescope::wgsl {

/// A name in an `enable` or `requires` directive.
struct Directive {
  std::string_view name;
  Range range;
  bool isEnable = false;
};

struct SyntaxTree {
  std::vector<Directive> directives;
  std::vector<Decl*> declarations;
  size_t symbolCount = 0;
};

/// After this many, the rest of a file's errors are not looked for.
inline constexpr size_t kMaxDiagnostics = 20;

/// Recursive descent. After an error it goes on at the next module-scope declaration.
class Parser {
 public:
  /// Throws SourceError on text that is not made of WGSL tokens.
  Parser(std::string_view source, Arena& arena) : source_(source), arena_(arena), tokens_(tokenize(source)) {}

  SyntaxTree parse(std::vector<Diagnostic>& diagnostics);

 private:
  /// Both are above Chromium's own limits.
  static constexpr int kMaxNesting = 300;
  static constexpr int kMaxExpressionDepth = 600;

  const Token& peek() const { return tokens_.list[at_]; }
  bool sees(Tok kind) const { return peek().kind == kind; }
  const Token& advance() { return tokens_.list[sees(Tok::End) ? at_ : at_++]; }
  bool take(Tok kind) {
    const bool found = sees(kind);
    if (found) ++at_;
    return found;
  }
  const Token& expect(Tok kind, std::string_view what) {
    if (!sees(kind)) unexpected(what);
    return advance();
  }
  [[noreturn]] void unexpected(std::string_view wanted) const;
  /// From an offset to the end of the last token taken.
  Range since(uint32_t begin) const { return {begin, tokens_.list[at_ - 1].range.end}; }

  /// Moves the items above `mark` on a scratch stack into the arena.
  template <typename T>
  std::span<T> collect(std::vector<T>& stack, size_t mark) {
    const std::span<T> items = arena_.copy(std::span<const T>(stack).subspan(mark));
    stack.resize(mark);
    return items;
  }

  // parser.cpp
  void directive(SyntaxTree& tree);
  void skipDeclaration(size_t start);
  Decl* globalDeclaration();
  Decl* valueDeclaration(uint32_t begin);
  Decl* function();
  Decl* named(DeclKind kind);
  std::span<Decl*> typedNames(DeclKind kind, Tok closing, std::string_view what);
  std::span<Attribute> attributes();
  void diagnosticControl();

  // parse_statement.cpp
  Stmt* newStatement(StmtKind kind);
  Stmt* finish(Stmt* stmt) const;
  Stmt* block(Stmt* loop = nullptr);
  Stmt* statement();
  Stmt* attributedStatement();
  Stmt* jump();
  Stmt* simpleStatement();
  Stmt* ifStatement();
  Stmt* switchStatement();
  Stmt* switchCase();
  Stmt* forStatement();

  // parse_expression.cpp
  Expr* expression();
  Expr* binary(int minimumPrecedence);
  Expr* unary();
  /// In an expression `--` is two minus signs, of which this takes the first.
  Token takeOperator();
  Expr* postfix(Expr* base);
  Expr* primary();
  Expr* literal();
  Expr* templatedName();
  std::span<Expr*> expressionList(Tok closing, std::string_view what);
  Expr* newExpression(ExprKind kind, const Token& token);
  Expr* finish(Expr* expr, uint32_t begin) const;

  std::string_view source_;
  Arena& arena_;
  Tokens tokens_;
  size_t at_ = 0;
  int nesting_ = 0;
  std::vector<Expr*> expressions_;
  std::vector<Stmt*> statements_;
  std::vector<Decl*> declarations_;
  std::vector<Attribute> attributes_;
};

}  // namespace framescope::wgsl
