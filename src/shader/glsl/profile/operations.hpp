#pragma once

#include "shader/glsl/profile/counting.hpp"
#include "shader/operations.hpp"

namespace framescope::glsl {

/// By the name of a uniform that is, or holds, a sampler. A texture has `blendsMips` only if it has several levels.
using BoundSampling = std::map<std::string, Sampling, std::less<>>;

/// What one lane does in one execution of a site, apart from constant expressions and the functions that it calls.
struct SiteWork {
  OperationMix operations;
  /// One for each call.
  std::vector<const Function*> callees;
  std::vector<const Expr*> fetches;
};

SiteWork workOf(const Site& site, const CountingPlan& plan, const BoundSampling& bound);

/// The statements whose results reach no output, which a compiler drops.
std::set<const Stmt*> deadStatements(const Module& module);

}  // namespace framescope::glsl
