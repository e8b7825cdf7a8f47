#pragma once

#include <map>

#include "shader/wgsl/module.hpp"

// The parts of `creationErrors`. Each takes a piece of a valid module, and throws SourceError at a broken rule.
namespace framescope::wgsl {

/// Attributes and directives that the syntax tree does not keep.
void checkTokens(std::string_view source);
/// With all below it. Null is allowed.
void checkExpression(const Expr* expr);
/// The right side of an operator that works in `operand`, in an expression or a compound assignment.
void checkRightOperand(Tok op, TypeKind operand, const Expr& right);
void checkStatements(const Decl& function);
/// A declaration's type and value, at any scope. A function's body is left out.
void checkDeclaration(const Decl& decl);
/// The arrays in a type that is kept in `space`, which is None for a value.
void checkArrays(const Type* type, AddressSpace space, Range range);
void checkAttributes(const Module& module, const Decl& global);
void checkBlendSources(const EntryPoint& entry);
void checkResources(const EntryPoint& entry);

/// Finds calls that give a function two ways to the same memory, one of which it writes.
class AliasCheck {
 public:
  /// A function must come after those that it calls.
  void check(const Decl& function);

 private:
  /// The variables and pointer parameters that a function reaches, each with whether it is written.
  using Reached = std::map<const Decl*, bool>;

  static void use(const Expr& view, bool writes, Reached& reached);
  void visit(const Expr* expr, Reached& reached, bool loads = true) const;
  void call(const Expr& expr, const Decl& callee, Reached& reached) const;

  std::map<const Decl*, Reached> functions_;
};

}  // namespace framescope::wgsl
