#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shader/stage.hpp"
#include "shader/wgsl/ast.hpp"
#include "shader/wgsl/parser.hpp"

// The way in to the WGSL front end: `Module module(text)`, then `valid()`, then look at its entry points.
namespace framescope::wgsl {

/// One input or output of an entry point. Structs are flattened into their members.
struct IoVariable {
  /// Empty for a plain return value.
  std::string_view name;
  const Type* type = nullptr;
  /// Such as "position"; empty for a variable with a location.
  std::string_view builtin;
  std::optional<uint32_t> location;
  std::optional<uint32_t> blendSource;
  /// As written in @interpolate, or empty.
  std::string_view interpolation;
  std::string_view sampling;
  /// For an input, the parameter that it is, or is a member of.
  const Decl* parameter = nullptr;
};

/// A buffer, texture or sampler. `variable` has its name, type, address space and access.
struct Binding {
  uint32_t group = 0;
  uint32_t binding = 0;
  const Decl* variable = nullptr;
};

struct EntryPoint {
  std::string_view name;
  Stage stage = Stage::Compute;
  /// Its `effects` say whether it can discard or write resources.
  const Decl* function = nullptr;
  std::vector<IoVariable> inputs;
  std::vector<IoVariable> outputs;
  /// Those that it statically uses, by group and binding: what an automatic layout holds.
  std::vector<Binding> bindings;
  /// Every module-scope declaration that it uses, directly or not, and itself.
  std::vector<const Decl*> uses;

  /// Null if it has no such built-in.
  const IoVariable* input(std::string_view builtin) const;
  const IoVariable* output(std::string_view builtin) const;
};

/// A pipeline's `constants`: by name, or by @id in decimal.
using PipelineConstants = std::map<std::string, double>;

/// A parsed and checked shader. Every view and pointer that it hands out lives as long as it does, even if it moves.
class Module {
 public:
  /// Bad text does not throw: see `valid`.
  explicit Module(std::string source);

  bool valid() const { return diagnostics_.empty(); }
  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }
  /// All diagnostics with their carets; `name` stands for the file.
  std::string errorText(std::string_view name) const;

  std::string_view source() const { return *source_; }
  /// Where a name of this module stands in the source.
  Range rangeOf(std::string_view name) const;
  bool enables(std::string_view extension) const;

  // All of these are empty unless the module is valid.
  /// Each after all that it uses.
  const std::vector<const Decl*>& declarations() const { return declarations_; }
  const std::vector<EntryPoint>& entryPoints() const { return entryPoints_; }
  /// Used or not.
  const std::vector<Binding>& bindings() const { return bindings_; }
  /// Names that refer to a module-scope declaration which hides a predeclared type or function.
  const std::vector<const Expr*>& hidingNames() const { return hidingNames_; }

  /// As a pipeline finds it: an empty name means the only one of that stage. Null if there is none.
  const EntryPoint* findEntryPoint(Stage stage, std::string_view name = {}) const;

  /// The first scalar of a constant or override expression. Nothing if an override has no value, or it overflows.
  std::optional<Scalar> evaluate(const Expr& expr, const PipelineConstants& constants = {}) const;

 private:
  void analyse();

  std::unique_ptr<const std::string> source_;
  Arena arena_;
  std::vector<Diagnostic> diagnostics_;
  std::vector<Directive> directives_;
  std::vector<const Decl*> declarations_;
  std::vector<EntryPoint> entryPoints_;
  std::vector<Binding> bindings_;
  std::vector<const Expr*> hidingNames_;
};

}  // namespace framescope::wgsl
