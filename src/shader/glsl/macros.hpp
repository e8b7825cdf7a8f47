#pragma once

#include <functional>
#include <map>
#include <optional>

#include "shader/glsl/tokens.hpp"

namespace framescope::glsl {

/// Over one shader, and counting those that are expanded again.
inline constexpr size_t kMostExpandedTokens = 1'000'000;

class Macros {
 public:
  /// `lineOf` gives the value of __LINE__ at an offset.
  explicit Macros(std::function<int64_t(uint32_t)> lineOf) : lineOf_(std::move(lineOf)) {}

  /// From what follows `#define`.
  void define(const Tokens& tokens, Range place);
  void define(const std::string& name, int64_t value);
  void undefine(const std::string& name) { macros_.erase(name); }
  bool has(const std::string& name) const { return name == "__LINE__" || macros_.contains(name); }

  /// In a condition, `defined` is worked out too.
  Tokens expand(Tokens tokens, bool isCondition = false);

 private:
  struct Macro {
    std::optional<std::vector<std::string>> parameters;
    Tokens body;
    bool expanding = false;
  };
  class Pending;

  std::vector<Tokens> takeArguments(Pending& pending, const Token& name, size_t count);
  Tokens bodyOf(const Macro& macro, const Token& name, const std::vector<Tokens>& arguments);
  Token takeDefined(Pending& pending, const Token& keyword) const;
  void spend(size_t tokens, Range place);

  std::function<int64_t(uint32_t)> lineOf_;
  std::map<std::string, Macro> macros_;
  size_t spent_ = 0;
  int depth_ = 0;
};

}  // namespace framescope::glsl
