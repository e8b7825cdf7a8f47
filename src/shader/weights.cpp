#include "shader/weights.hpp"

#include <algorithm>

namespace framescope::shader {

OperationMix solveWeights(std::span<const Microbenchmark> benchmarks, std::span<const double> nanoseconds) {
  OperationMix weights;
  for (size_t i = 1; i < benchmarks.size(); ++i) {
    const Operation operation = benchmarks[i].operation.value_or(Operation::Arithmetic);
    OperationMix extra = benchmarks[i].operations;
    extra.add(benchmarks[0].operations, -1);
    const double explained = extra.dot(weights);
    // Noise, or work that hides behind other work, can leave nothing; but no operation is free.
    const double least = (i == 1 ? nanoseconds[i] / extra[operation] : weights[Operation::Arithmetic]) / 4;
    weights[operation] = std::max((nanoseconds[i] - nanoseconds[0] - explained) / extra[operation], least);
  }
  return weights;
}

OperationMix typicalWeights() {
  using enum Operation;
  // Relative to arithmetic, on a common desktop GPU.
  constexpr std::pair<Operation, double> kTypical[] = {{Arithmetic, 1},
                                                       {IntegerDivide, 30},
                                                       {CrossLane, 4},
                                                       {Divide, 6},
                                                       {SquareRoot, 6},
                                                       {Trigonometric, 8},
                                                       {InverseTrigonometric, 25},
                                                       {Exponential, 6},
                                                       {UniformLoad, 0.5},
                                                       {IndexedLocal, 4},
                                                       {WorkgroupAccess, 4},
                                                       {StorageLoad, 10},
                                                       {StorageStore, 10},
                                                       {Branch, 3},
                                                       {TextureSample, 40},
                                                       {NearestSample, 35},
                                                       {CompareSample, 40},
                                                       {MipBlend, 30},
                                                       {SrgbDecode, 0.5},
                                                       {TextureLoad, 30},
                                                       {TextureStore, 40},
                                                       {Atomic, 100},
                                                       {Barrier, 20}};
  OperationMix weights;
  for (const auto& [operation, weight] : kTypical) weights[operation] = weight;
  return weights;
}

}  // namespace framescope::shader
