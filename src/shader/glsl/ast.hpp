#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "shader/source.hpp"
#include "shader/walk.hpp"

// A shader after preprocessing. Every range is of Module::text(), and every pointer is into the module.
namespace framescope::glsl {

struct Struct;
struct Expr;
struct Stmt;

struct Type {
  enum class Base : uint8_t { Void, Bool, Int, Uint, Float, Sampler, Struct };
  Base base = Base::Void;
  /// A vector has one column.
  uint8_t rows = 1;
  uint8_t columns = 1;
  bool isArray = false;
  const Struct* layout = nullptr;
  /// Of a sampler, such as "sampler2D".
  std::string_view sampler;

  bool isNumeric() const { return base >= Base::Bool && base <= Base::Float && !isArray; }
  bool isMatrix() const { return columns > 1; }
  uint32_t scalars() const { return uint32_t{rows} * columns; }
  /// Of an array, a matrix or a vector.
  Type element() const;
  /// As GLSL spells it, without an array's brackets.
  std::string name() const;
  /// One that the language has built in.
  static std::optional<Type> named(std::string_view name);
  friend bool operator==(const Type&, const Type&) = default;
};

struct Struct {
  std::string name;
  std::vector<std::pair<std::string, Type>> members;
};

enum class Storage : uint8_t { Local, Parameter, Global, Uniform, Input, Output };

struct Variable {
  std::string name;
  Type type;
  Storage storage = Storage::Local;
  /// Whether its value is known when the shader is compiled.
  bool isConstant = false;
  /// Of a parameter: whether it is `out` or `inout`, and what its function's first call gives it.
  bool isWrittenBack = false;
  const Expr* passed = nullptr;
  uint32_t offset = 0;
  /// Counts up in the order of declaration.
  uint32_t number = 0;
  /// From its `layout`.
  std::optional<uint32_t> location;
};

struct ByDeclaration {
  bool operator()(const Variable* a, const Variable* b) const { return a->number < b->number; }
};
using Variables = std::set<const Variable*, ByDeclaration>;

/// What some code does, with all that it calls.
struct Effects {
  Variables reads;
  Variables writes;
  bool discards = false;
};

struct Function {
  std::string name;
  Type result;
  std::vector<Variable*> parameters;
  /// Null if it is only declared.
  const Stmt* body = nullptr;
  /// Of its name, wherever it is declared. The last is its definition's.
  std::vector<Range> names;
  /// On variables other than its own. Known only if `main` can reach it.
  Effects effects;
};

struct Expr {
  enum class Kind : uint8_t {
    Literal,
    Name,
    Member,
    Index,
    Unary,
    Step,
    Binary,
    Assign,
    Choice,
    Comma,
    Call,
    Construct
  };
  Kind kind = Kind::Literal;
  Range range;
  Type type;
  /// The operator, the member, or the function.
  std::string name;
  std::vector<const Expr*> operands;
  const Variable* variable = nullptr;
  /// Null for a call of a built-in function.
  const Function* callee = nullptr;
  bool isConstant = false;
  uint32_t depth = 1;

  /// The variable of which it is all or a part, or null.
  const Variable* root() const;
};

struct Stmt {
  enum class Kind : uint8_t {
    Block,
    Declaration,
    Expression,
    If,
    For,
    While,
    Do,
    Switch,
    Case,
    Return,
    Break,
    Continue,
    Discard
  };
  Kind kind = Kind::Block;
  Range range;
  /// A condition, a selector, or what is evaluated or returned.
  const Expr* value = nullptr;
  const Stmt* start = nullptr;
  const Expr* step = nullptr;
  const Stmt* body = nullptr;
  const Stmt* otherwise = nullptr;
  std::vector<const Stmt*> children;
  /// With their initialisers, which may be null.
  std::vector<std::pair<const Variable*, const Expr*>> declared;

  bool isLoop() const { return kind == Kind::For || kind == Kind::While || kind == Kind::Do; }
  /// Those that stand directly in it, in order.
  std::vector<const Stmt*> parts() const;
  std::vector<const Expr*> expressions() const;
};

using shader::walk;
using shader::walkExpressions;

/// The operands that an expression itself writes.
std::vector<const Expr*> targetsOf(const Expr& expr);
void addEffects(const Expr* expr, Effects& effects);
/// Of all that stands in it. Declaring a variable with a value writes it.
Effects effectsOf(const Stmt& stmt);
/// Whether it may be left by a return, or by a break or continue that belongs to something around it.
bool jumpsOut(const Stmt& stmt);

}  // namespace framescope::glsl
