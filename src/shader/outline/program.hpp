#pragma once

#include <array>
#include <deque>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "shader/source.hpp"
#include "shader/stage.hpp"
#include "shader/walk.hpp"

// One stage of a shader in the terms that WGSL and GLSL share, for what is done alike to both. Each front end makes it.
namespace framescope::shader::outline {

struct Expr;
struct Stmt;
struct Function;

struct Type {
  enum class Scalar : uint8_t { None, Bool, Int, Uint, Float, Half };
  /// None for all but scalars, vectors and matrices.
  Scalar scalar = Scalar::None;
  uint32_t rows = 1;
  uint32_t columns = 1;
  /// As the language spells it.
  std::string name;
  /// Of a struct's members. An array has one, its element.
  std::vector<Type> members;
  std::vector<std::string> memberNames;
  bool isArray = false;
  /// Of an array, where the front end knows it.
  uint32_t length = 0;

  bool isNumbers() const { return scalar != Scalar::None; }
  /// A float or a vector of them.
  bool isFloats() const { return scalar == Scalar::Float && columns == 1; }
  bool isFloat() const { return isFloats() && rows == 1; }
  bool hasShapeOf(const Type& other) const {
    return isNumbers() && scalar == other.scalar && rows == other.rows && columns == other.columns;
  }
};

struct Variable {
  /// Uniform is all that a draw can only read, and Memory what other invocations may see written.
  enum class Storage : uint8_t { Local, Parameter, Private, Input, Output, Constant, Uniform, Handle, Memory };
  std::string name;
  Type type;
  Storage storage = Storage::Local;
  bool isGlobal = false;
  bool isPointer = false;
  const Expr* initial = nullptr;
  /// Empty for what the language declares.
  Range declaration;
  /// Apart from its declaration.
  uint32_t writes = 0;
  uint32_t reads = 0;

  /// Whether it always holds what it was declared with.
  bool isFixed() const { return initial && writes == 0 && !isPointer; }
};

struct Expr {
  enum class Kind : uint8_t { Literal, Name, Member, Index, Unary, Binary, Builtin, Call, Construct, Other };
  Kind kind = Kind::Other;
  /// An operand of an operator has its parentheses.
  Range range;
  Type type;
  /// The operator, the member, or the function.
  std::string name;
  std::vector<const Expr*> operands;
  /// The operands that it may write, such as an `out` argument or one whose address it takes.
  std::vector<const Expr*> targets;
  const Variable* variable = nullptr;
  const Function* callee = nullptr;
  /// Of a scalar that is known when the shader is compiled.
  std::optional<double> value;

  bool is(Kind wanted, std::string_view wantedName) const { return kind == wanted && name == wantedName; }
  /// The variable of which it is all or a part, or null.
  const Variable* root() const;
};

struct Stmt {
  enum class Kind : uint8_t { Block, Declare, Assign, Evaluate, If, Switch, Loop, Return, Jump, Discard, Label };
  Kind kind = Kind::Block;
  /// With its semicolon.
  Range range;
  std::vector<const Variable*> declared;
  const Expr* target = nullptr;
  /// Of Assign, such as "=", "+=" or "++".
  std::string op;
  /// A condition, or what is assigned, evaluated or returned.
  const Expr* value = nullptr;
  /// The first and last clause of a `for`.
  const Stmt* start = nullptr;
  const Stmt* step = nullptr;
  const Stmt* body = nullptr;
  /// An else, or a `continuing` block.
  const Stmt* otherwise = nullptr;
  std::vector<const Stmt*> children;
  /// Of a block: where statements may be put first. Zero where they may not, as in a switch.
  uint32_t inside = 0;

  /// Its own, with the values of what it declares.
  std::vector<const Expr*> expressions() const;
  std::vector<const Stmt*> parts() const;
};

/// What some code does, with all that it calls.
struct Effects {
  std::set<const Variable*> reads;
  std::set<const Variable*> writes;
  /// It discards, waits at a barrier, or writes what others can see.
  bool acts = false;
  /// It needs its neighbours to run beside it.
  bool takesDerivatives = false;
  bool samples = false;
  /// It may leave by a return, a break or a continue.
  bool jumps = false;

  bool isPure() const { return !acts && writes.empty(); }
};

struct Function {
  std::string name;
  Range range;
  Type result;
  std::vector<const Variable*> parameters;
  const Stmt* body = nullptr;
  /// On variables other than its own.
  Effects effects;
};

struct Program {
  enum class Language : uint8_t { Wgsl, Glsl };

  Program() = default;
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  bool isWgsl() const { return language == Language::Wgsl; }
  const Function& entry() const { return *functions.back(); }
  /// Works out values, effects and how often each variable is used. A front end calls it last.
  void finish();

  Language language = Language::Wgsl;
  /// Of GLSL: 100 or 300.
  int version = 0;
  Stage stage = Stage::Fragment;
  std::string source;
  /// What every range is of. In GLSL that is the source after preprocessing.
  std::string text;
  /// Where a range of the text was written in the source.
  std::function<Range(Range)> written = [](Range range) { return range; };
  /// Those that the entry point can reach, each after all that it calls.
  std::vector<Function*> functions;

  /// Of WGSL: where the struct that a fragment shader takes can be given one more member.
  struct Varyings {
    uint32_t lastMemberEnd = 0;
    uint32_t nextLocation = 0;
    std::set<std::string> builtins;
  };
  std::optional<Varyings> varyings;
  /// Of a compute shader whose results do not depend on how its invocations are grouped.
  struct Workgroup {
    Range arguments;
    std::array<uint32_t, 3> size{1, 1, 1};
  };
  std::optional<Workgroup> freeWorkgroup;
  /// Of WGSL: the names of the bindings that it uses, which an automatic layout then has.
  std::set<std::string> bindings;

  std::deque<Expr> ownExpressions;
  std::deque<Stmt> ownStatements;
  std::deque<Variable> ownVariables;
  std::deque<Function> ownFunctions;
};

using shader::walk;
using shader::walkExpressions;

Effects effectsOf(const Expr& expr);
Effects effectsOf(const Stmt& stmt);
/// Whether it is the same for every invocation of a draw.
bool isUniform(const Expr& expr);
/// The same, and not known when the shader is compiled.
bool hangsOnUniforms(const Expr& expr);

}  // namespace framescope::shader::outline
