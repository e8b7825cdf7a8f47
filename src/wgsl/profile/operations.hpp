#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string_view>

#include "wgsl/profile/counting_plan.hpp"

namespace framescope::wgsl {

/// The classes of operation that are weighed apart. Those up to StorageStore count scalars; the rest count calls.
enum class Operation : uint8_t {
  Arithmetic,
  IntegerDivide,
  CrossLane,
  Divide,
  SquareRoot,
  Trigonometric,
  InverseTrigonometric,
  Exponential,
  UniformLoad,
  IndexedLocal,
  WorkgroupAccess,
  StorageLoad,
  StorageStore,
  Branch,
  /// A filtered sample of one mip level; then those that are not filtered, and those that compare.
  TextureSample,
  NearestSample,
  CompareSample,
  /// What a sample pays on top for a second level, and each level for an sRGB format.
  MipBlend,
  SrgbDecode,
  TextureLoad,
  TextureStore,
  Atomic,
  Barrier,
};
inline constexpr size_t kOperationCount = static_cast<size_t>(Operation::Barrier) + 1;

/// Such as "textureSample".
std::string_view operationName(Operation operation);

/// A number for each class of operation.
struct OperationMix {
  std::array<double, kOperationCount> values{};

  double& operator[](Operation operation) { return values[static_cast<size_t>(operation)]; }
  double operator[](Operation operation) const { return values[static_cast<size_t>(operation)]; }
  void add(const OperationMix& other, double times);
  double dot(const OperationMix& other) const;
};

/// What the bound texture and sampler make of a sample.
struct Sampling {
  bool nearest = false;
  bool blendsMips = false;
  bool srgb = false;
};

using SamplingOf = std::function<Sampling(const Expr& call)>;

/// What one lane does in one execution of a site, leaving out the functions that it calls and constant expressions.
OperationMix operationsOf(const Site& site, const SamplingOf& samplingOf = {});

}  // namespace framescope::wgsl
