#pragma once

#include <optional>
#include <vector>

#include "shader/wgsl/ast.hpp"
#include "shader/wgsl/parser.hpp"
#include "shader/wgsl/predeclared.hpp"

namespace framescope::wgsl {

/// Gives every name its declaration, every expression its type, and every constant its value.
class Resolver {
 public:
  Resolver(const SyntaxTree& tree, Arena& arena);

  /// Returns the module's declarations, each after all that it uses; nothing if it adds a diagnostic.
  std::vector<const Decl*> resolve(std::vector<Diagnostic>& diagnostics);

  /// Names that refer to a module-scope declaration which hides a predeclared type or function.
  const std::vector<const Expr*>& hidingNames() const { return hidingNames_; }

 private:
  enum class Progress : uint8_t { Waiting, Resolving, Done };
  static constexpr int kMaxDepth = 1000;

  struct Local {
    Symbol symbol;
    Decl* hidden;
  };

  /// Where a statement stands, for checking jumps.
  struct Jumps {
    bool canBreak = false;
    bool canContinue = false;
    bool canReturn = true;
    const Stmt* breakIf = nullptr;
  };

  // resolver.cpp
  void checkDirectives();
  void requireExtension(std::string_view name, const Expr& user) const;
  std::vector<const Decl*> dependencyOrder() const;
  /// Resolves a module-scope declaration on first need; for a function, only its signature.
  void global(Decl& decl);
  /// Null unless the user declared the name.
  const Decl* lookUp(const Expr& name);
  const Predeclared& predeclared(const Expr& name);
  void declareLocal(Decl& decl);
  void leaveScope(size_t mark);

  // resolve_declaration.cpp
  void declaration(Decl& decl);
  void valueDeclaration(Decl& decl);
  void variable(Decl& decl);
  void structure(Decl& decl);
  void signature(Decl& decl);
  void attributes(std::span<Attribute> list, std::string_view allowed);

  // resolve_type.cpp
  const Type* type(Expr& expr);
  const Type* generatedType(Expr& expr, const Predeclared& generator);
  const Type* array(Expr& expr);
  const Type* checkedArray(const Type* element, int64_t count, const Expr* overrideCount, Range range);
  const Type* pointer(Expr& expr);
  const Type* storageTexture(Expr& expr, const Type* shape);
  /// The word in a template list that names an address space, an access mode or a format.
  std::string_view enumerant(const Expr& name) const;
  AddressSpace addressSpace(const Expr& name) const;
  Access accessMode(std::span<Expr*> templateArgs, size_t index, AddressSpace space) const;

  // resolve_expression.cpp
  /// May be a call that gives no value.
  void expression(Expr& expr);
  const Type* value(Expr& expr);
  int64_t constantInteger(Expr& expr);
  /// Checks that a resolved expression converts to the type.
  void convert(const Expr& expr, const Type* to) const;
  /// Checks that it fits i32 or f32, where nothing else gives an abstract value a type.
  void makeConcrete(const Expr& expr) const;
  void name(Expr& expr);
  void unary(Expr& expr);
  void binary(Expr& expr);
  const Type* binaryType(Expr& expr);
  const Type* accessBase(Expr& expr);
  void index(Expr& expr);
  void member(Expr& expr);
  void foldConstant(Expr& expr);

  // resolve_call.cpp
  void call(Expr& expr);
  void userCall(Expr& expr, const Decl& function);
  const Type* inferredType(const Expr& expr, const Predeclared& generator);
  void construct(const Expr& expr) const;
  [[noreturn]] static void noOverload(const Expr& call);

  // resolve_builtin.cpp, resolve_texture.cpp
  const Type* builtinCall(Expr& expr);
  const Type* overload(Expr& expr, std::string_view signature);
  const Type* pointerCall(Expr& expr);
  const Type* atomicCall(const Expr& expr, const Type* pointer);
  const Type* bitcast(Expr& expr);
  const Type* textureCall(const Expr& expr) const;

  // resolve_statement.cpp
  void functionBody(Decl& function);
  void statement(Stmt& stmt, Jumps jumps);
  void statements(Stmt& block, Jumps jumps);
  void assignment(Stmt& stmt);
  void jump(Stmt& stmt, Jumps jumps);
  void switchStatement(Stmt& stmt, Jumps jumps);
  void loop(Stmt& stmt, Jumps jumps);
  void condition(Expr& expr);

  const SyntaxTree& tree_;
  Arena& arena_;
  /// By symbol.
  std::vector<Decl*> bound_;
  std::vector<const Predeclared*> predeclared_;
  std::vector<Progress> progress_;
  std::vector<Local> locals_;
  size_t scopeStart_ = 0;
  /// The module-scope declarations named so far by the one being resolved.
  std::vector<const Decl*> uses_;
  std::vector<const Expr*> hidingNames_;
  std::vector<const Scalar*> operands_;
  Decl* function_ = nullptr;
  int depth_ = 0;
  /// Set to the right of a constant `&&` or `||` that is already decided.
  bool shortCircuited_ = false;
  /// Scalars that constants may still take, so that a small text cannot fill the memory.
  size_t scalarBudget_ = size_t{4} << 20;
};

}  // namespace framescope::wgsl
