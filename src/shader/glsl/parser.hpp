#pragma once

#include <unordered_map>

#include "shader/glsl/module.hpp"

namespace framescope::glsl {

/// Parses and finds types in one pass, as GLSL declares everything before its use. Throws SourceError.
class Parser {
 public:
  explicit Parser(Module& module) : module_(module), tokens_(module.preprocessed_.tokens), scopes_(1) {}

  void parseModule();

 private:
  static constexpr int kMostDepth = 200;

  struct Qualifiers {
    std::optional<Storage> storage;
    bool isConstant = false;
    bool isWrittenBack = false;
    std::optional<uint32_t> location;
    /// Of all but a precision.
    std::vector<Range> ranges;
  };
  struct Symbol {
    const Variable* variable = nullptr;
    const Struct* layout = nullptr;
  };

  const Token& peek(size_t ahead = 0) const { return tokens_[std::min(next_ + ahead, tokens_.size() - 1)]; }
  bool atEnd() const { return peek().kind == Token::Kind::End; }
  Range here() const { return {start(), start() + static_cast<uint32_t>(peek().text.size())}; }
  uint32_t start() const { return module_.starts_[next_]; }
  /// From an offset to the end of the last token that was taken.
  Range since(uint32_t begin) const { return {begin, start() - 1}; }
  const Token& take();
  bool accept(std::string_view text);
  void expect(std::string_view text);
  const std::string& name();
  Symbol find(const std::string& wanted) const;

  // parse_declaration.cpp
  std::optional<Type> typeNamed(const Token& token) const;
  bool startsDeclaration() const;
  Qualifiers qualifiers();
  Type type();
  Type withBrackets(Type element);
  const Struct* members(std::string structName);
  Variable& declare(Variable variable);
  Stmt& declaration();
  void block(const Qualifiers& given);
  void declarators(Stmt& stmt, const Qualifiers& given, Type base);
  void function(Type result);

  // parse_statement.cpp
  Stmt& newStatement(Stmt::Kind kind);
  const Stmt* statement();
  const Stmt* scoped();
  Stmt& braces(Stmt& stmt);
  Stmt& byKeyword();
  Stmt& loop();
  const Expr* bracketed();

  // parse_expression.cpp
  Expr& make(Expr::Kind kind, uint32_t begin, Type result, std::string text, std::vector<const Expr*> operands);
  const Expr* expression();
  const Expr* assignment();
  const Expr* binary(int least);
  const Expr* unary();
  const Expr* member(uint32_t begin, const Expr* base);
  const Expr* primary();
  const Expr* call(uint32_t begin, const std::string& called);
  const Expr* variableNamed(uint32_t begin, const std::string& wanted);
  std::vector<const Expr*> arguments();

  Module& module_;
  const Tokens& tokens_;
  size_t next_ = 0;
  int depth_ = 0;
  std::vector<std::unordered_map<std::string, Symbol>> scopes_;
  /// By name and the types of their parameters.
  std::unordered_map<std::string, Function*> functions_;
};

}  // namespace framescope::glsl
