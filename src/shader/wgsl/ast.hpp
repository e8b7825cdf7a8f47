#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "shader/source.hpp"
#include "shader/wgsl/lexer.hpp"
#include "shader/wgsl/types.hpp"

// The syntax tree. The parser makes it in the module's arena, and the resolver fills in the fields marked so.
namespace framescope::wgsl {

struct Builtin;
struct Decl;
struct Stmt;

/// One number or boolean of a constant. An integer or boolean sets both fields.
struct Scalar {
  int64_t integer = 0;
  double real = 0;
};

/// When a value is known.
enum class Phase : uint8_t { Const, Override, Runtime };

enum class ExprKind : uint8_t { Literal, Name, Call, Unary, Binary, Index, Member };

struct Expr {
  ExprKind kind = ExprKind::Literal;
  Tok op = Tok::End;
  bool parenthesised = false;
  uint16_t depth = 0;
  Symbol symbol = 0;
  /// With any parentheses around it.
  Range range;
  /// The name, callee, member or operator, as a view into the source.
  std::string_view name;
  /// The operand, or what is indexed or has the member.
  Expr* left = nullptr;
  /// The second operand, or the index.
  Expr* right = nullptr;
  std::span<Expr*> templateArgs;
  std::span<Expr*> args;

  // Resolved:
  Phase phase = Phase::Const;
  /// Not None for a reference to memory; `type` is then what it holds.
  AddressSpace space = AddressSpace::None;
  Access access = Access::Read;
  /// The scalar that an operator or built-in function works in.
  TypeKind operand = TypeKind::Void;
  /// A struct member's index, or a swizzle's components, two bits each from the lowest.
  uint32_t selector = 0;
  const Type* type = nullptr;
  /// What a name or call refers to, unless that is predeclared.
  const Decl* decl = nullptr;
  const Builtin* builtin = nullptr;
  /// The type's scalars in order. Null unless constant, and for a huge or short-circuited constant.
  const Scalar* value = nullptr;
};

struct Attribute {
  std::string_view name;
  Range range;
  std::span<Expr*> args;
  /// Resolved: the first argument, where that is an integer.
  uint32_t number = 0;
};

inline const Attribute* findAttribute(std::span<const Attribute> attributes, std::string_view name) {
  for (const Attribute& attribute : attributes) {
    if (attribute.name == name) return &attribute;
  }
  return nullptr;
}

/// What running a function can do, its callees included.
enum Effect : uint8_t {
  kDiscards = 1,
  /// Writes a storage buffer or texture.
  kWritesResources = 2,
  kNeedsFragment = 4,
  kNeedsCompute = 8,
  kNotInVertex = 16,
};

enum class DeclKind : uint8_t { Const, Override, Var, Let, Parameter, Member, Function, Struct, Alias, Assertion };

struct Decl {
  DeclKind kind = DeclKind::Const;
  bool global = false;
  Symbol symbol = 0;
  std::string_view name;
  Range nameRange;
  /// With its attributes, without a final semicolon.
  Range range;
  std::span<Attribute> attributes;
  /// Of a var: its address space and access.
  std::span<Expr*> templateArgs;
  /// The written type, or return type.
  Expr* typeExpr = nullptr;
  Expr* initializer = nullptr;
  /// Parameters or members.
  std::span<Decl*> children;
  std::span<Attribute> returnAttributes;
  Stmt* body = nullptr;

  // Resolved:
  AddressSpace space = AddressSpace::None;
  Access access = Access::Read;
  /// Of a function: Effect bits.
  uint8_t effects = 0;
  /// Among the module's declarations, if global.
  uint32_t index = 0;
  /// The value's, the stored, the declared or the returned type.
  const Type* type = nullptr;
  const Scalar* value = nullptr;
  /// The module-scope declarations that it names directly.
  std::span<const Decl*> uses;

  const Attribute* attribute(std::string_view wanted) const { return findAttribute(attributes, wanted); }
};

// clang-format off
enum class StmtKind : uint8_t {
  Block, Declare, Assign, Increment, Call, Return, Discard, Break, BreakIf, Continue, If, Switch, Case, Loop, For, While,
};
// clang-format on

/// The ways in which control can leave a statement.
enum Exit : uint8_t { kNext = 1, kReturns = 2, kBreaks = 4, kContinues = 8 };

struct Stmt {
  StmtKind kind = StmtKind::Block;
  /// Of Assign: Tok::Assign, or the binary operator. Of Increment: Plus or Minus.
  Tok op = Tok::End;
  /// Resolved: Exit bits.
  uint8_t exits = kNext;
  /// With its attributes and semicolon.
  Range range;
  /// The offset of its first token after any attributes: a block's opening brace.
  uint32_t start = 0;
  Decl* decl = nullptr;
  /// What is assigned to; null for `_ =`.
  Expr* target = nullptr;
  /// The condition, selector, call, or value assigned or returned.
  Expr* value = nullptr;
  Stmt* initializer = nullptr;
  Stmt* body = nullptr;
  /// An else block or if, a continuing block, or a for loop's update.
  Stmt* next = nullptr;
  /// A block's statements, or a switch's cases.
  std::span<Stmt*> children;
  /// Of a case; null stands for `default`.
  std::span<Expr*> selectors;

  bool isLoop() const { return kind >= StmtKind::Loop; }
};

/// Visits an expression and all below it, parents first. Template arguments are left out.
template <typename Visit>
void walk(const Expr* expr, Visit&& visit) {
  if (!expr) return;
  visit(*expr);
  walk(expr->left, visit);
  walk(expr->right, visit);
  for (const Expr* arg : expr->args) walk(arg, visit);
}

/// Visits a statement and all within it, parents first.
template <typename Visit>
void walk(const Stmt* stmt, Visit&& visit) {
  if (!stmt) return;
  visit(*stmt);
  walk(stmt->initializer, visit);
  for (const Stmt* child : stmt->children) walk(child, visit);
  walk(stmt->body, visit);
  walk(stmt->next, visit);
}

/// The value that a statement itself computes: for a declaration, its initializer.
inline const Expr* valueOf(const Stmt& stmt) { return stmt.decl ? stmt.decl->initializer : stmt.value; }

/// The user's function that an expression calls, or null.
inline const Decl* calleeOf(const Expr& expr) {
  return expr.kind == ExprKind::Call && expr.decl && expr.decl->kind == DeclKind::Function ? expr.decl : nullptr;
}

}  // namespace framescope::wgsl
