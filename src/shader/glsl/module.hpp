#pragma once

#include <deque>

#include "shader/glsl/ast.hpp"
#include "shader/glsl/preprocessor.hpp"
#include "shader/stage.hpp"

namespace framescope::glsl {

/// One shader in GLSL ES 1.00 or 3.00. It finds what keeps a text from being understood, and leaves the rest of the
/// language's rules to the browser.
class Module {
 public:
  /// Never throws at bad text. `extensions` are the context's.
  Module(std::string source, Stage stage, std::vector<std::string> extensions = {});
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;

  /// The first, with a range of source(). All that follows needs there to be none.
  const std::optional<Diagnostic>& error() const { return error_; }
  bool valid() const { return !error_; }
  /// With the line and a caret. It calls the text `name`.
  std::string errorText(std::string_view name) const;
  const std::string& source() const { return source_; }
  Stage stage() const { return stage_; }
  const std::vector<std::string>& extensions() const { return extensions_; }

  int version() const { return preprocessed_.version; }
  const std::string& header() const { return preprocessed_.header; }
  const std::map<uint32_t, LineDirective>& lineDirectives() const { return preprocessed_.lineDirectives; }
  /// The tokens that are left after preprocessing, with a blank between each two.
  const std::string& text() const { return text_; }
  /// Where in source() the token at an offset of text() was written.
  Position positionOf(uint32_t offset) const { return lines_.position(originOf(offset).begin); }
  uint32_t lineOf(uint32_t offset) const { return lines_.lineOf(originOf(offset).begin); }

  /// The same for a range. All that a macro gave stands where the macro was used.
  Range writtenAt(Range range) const { return {originOf(range.begin).begin, originOf(range.end - 1).end}; }

  const Function& main() const { return *functions_.back(); }
  /// Those that `main` can reach, each after all that it calls.
  const std::vector<const Function*>& functions() const { return functions_; }
  /// The declarations of variables outside functions.
  const std::vector<const Stmt*>& globals() const { return globals_; }
  /// The words before the type in each declaration of an output, apart from its precision.
  const std::vector<Range>& outputQualifiers() const { return outputQualifiers_; }
  /// Every use of a variable that the language declares, in any function.
  const std::vector<const Expr*>& builtinUses() const { return builtinUses_; }
  /// Whether `main` reads or writes a variable of that name, or calls a built-in function whose name starts so.
  bool uses(std::string_view variable) const;
  bool calls(std::string_view start) const;

  template <typename Visit>
  void forEachStatement(const Visit& visit) const {
    for (const Function* function : functions_) walk(function->body, visit);
  }

 private:
  friend class Parser;

  Range originOf(uint32_t offset) const;
  void join();
  void order(Function& function, std::set<const Function*>& open, std::set<const Function*>& done);

  std::string source_;
  Stage stage_;
  std::vector<std::string> extensions_;
  LineIndex lines_;
  std::optional<Diagnostic> error_;
  Preprocessed preprocessed_;
  std::string text_;
  /// In text(), of each token.
  std::vector<uint32_t> starts_;
  std::deque<Expr> expressions_;
  std::deque<Stmt> statements_;
  std::deque<Variable> variables_;
  std::deque<Struct> structs_;
  std::deque<Function> declaredFunctions_;
  std::vector<const Function*> functions_;
  std::vector<const Stmt*> globals_;
  std::vector<Range> outputQualifiers_;
  std::vector<const Expr*> builtinUses_;
};

}  // namespace framescope::glsl
