#pragma once

#include <span>

#include "shader/costs.hpp"

namespace framescope::shader {

/// A shader that repeats one class of operation.
struct Microbenchmark {
  /// Absent for the first, which only loops.
  std::optional<Operation> operation;
  std::string source;
  /// What one invocation does.
  OperationMix operations;
};

/// The nanoseconds of each operation, from those that one invocation of each benchmark took.
OperationMix solveWeights(std::span<const Microbenchmark> benchmarks, std::span<const double> nanoseconds);

/// Weights in typical proportions, for an adapter with no clock to calibrate by.
OperationMix typicalWeights();

}  // namespace framescope::shader
