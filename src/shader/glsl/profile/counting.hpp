#pragma once

#include "shader/glsl/profile/shader_editor.hpp"

// Makes a shader count how often each of its parts runs. Parts that always run together share a counter.
namespace framescope::glsl {

/// Something that runs some number of times.
struct Site {
  enum class Kind : uint8_t { Statement, LoopTest, LoopStep, Operand };
  Kind kind = Kind::Statement;
  const Function* function = nullptr;
  /// The braces that it stands in.
  const Stmt* block = nullptr;
  const Stmt* stmt = nullptr;
  /// What it evaluates, apart from operands that are sites themselves.
  std::vector<const Expr*> expressions;
  /// It runs as often as these add up to.
  std::vector<uint32_t> counters;
  /// Of an `if`, or a loop's test: how often the body ran.
  std::optional<uint32_t> taken;
};

struct CountingPlan {
  std::vector<Site> sites;
  /// The sides of `?:`, `&&` and `||` that are counted apart. Others are charged as if they always ran.
  std::set<const Expr*> operands;
  /// The counter of each function's calls. That of `main` is 0.
  std::map<const Function*, uint32_t> entries;
  uint32_t counters = 0;
};

struct CountingShader {
  CountingPlan plan;
  /// Its numbers are the counters.
  Readout readout;
};

CountingShader addCounting(const Module& module, uint32_t mostTargets);

/// With the same counters, but it draws what it drew. This shows whether adding them changed what the shader does.
std::string countingWithOwnOutputs(const Module& module);

/// Draws 1 in green for each fragment that is not discarded, and nothing for the others.
std::string survivorsShader(const Module& module);

}  // namespace framescope::glsl
