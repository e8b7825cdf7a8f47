#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "shader/source.hpp"

// What a shader costs by line, block, function and call stack, in any language.
namespace framescope::shader {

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

/// Modelled nanoseconds of the whole GPU.
struct Cost {
  double arithmetic = 0;
  double transcendental = 0;
  double texture = 0;
  double memory = 0;
  /// Atomics and barriers.
  double synchronisation = 0;
  /// The part of all the above that falls on lanes which take no part; it is not also counted there.
  double idleLanes = 0;

  double active() const { return arithmetic + transcendental; }
  double waiting() const { return texture + memory + synchronisation + idleLanes; }
  double total() const { return active() + waiting(); }
  Cost& operator+=(const Cost& other);
};

struct Executions {
  /// One for each invocation, each time.
  uint64_t lanes = 0;
  /// 0 where waves were not counted.
  uint64_t waves = 0;

  Executions& operator+=(const Executions& other) {
    lanes += other.lanes;
    waves += other.waves;
    return *this;
  }
};

struct StatementProfile {
  Position position;
  /// Such as "let", "if", "for", "loop test" or "&&".
  std::string kind;
  Executions executions;
  /// How often a branch was taken, a loop's body ran, or the right side of `&&` or `||` was needed.
  std::optional<Executions> taken;
};

struct FetchReference {
  uint32_t line = 0;
  std::string text;

  friend bool operator==(const FetchReference&, const FetchReference&) = default;
};

struct LineProfile {
  uint32_t line = 0;
  std::string function;
  /// Of its first statement.
  Executions executions;
  /// Its own, and that of the functions it calls.
  Cost cost;
  double calleeCost = 0;
  /// Over all lanes and executions.
  OperationMix operations;
  /// Its own fetches and loads, then those on other lines whose results it needs.
  std::vector<FetchReference> waitsOn;
};

/// The statements that stand directly between one pair of braces.
struct BlockProfile {
  uint32_t firstLine = 0;
  uint32_t lastLine = 0;
  Executions executions;
  Cost cost;
  OperationMix operations;
};

/// A function, or a function under one chain of calls.
struct FunctionProfile {
  std::string name;
  /// Of its declaration; in a call stack, of the call.
  uint32_t line = 0;
  /// In a call stack, the index of the caller, which comes earlier.
  std::optional<uint32_t> caller;
  uint64_t calls = 0;
  Cost cost;
  double calleeCost = 0;
};

struct StageCosts {
  uint64_t invocations = 0;
  /// Lanes in a wave, on average; 0 where waves were not counted.
  double waveSize = 0;
  Cost cost;
  /// These three are in the order of the source.
  std::vector<StatementProfile> statements;
  std::vector<LineProfile> lines;
  std::vector<BlockProfile> blocks;
  /// The costliest first, callees included.
  std::vector<FunctionProfile> functions;
  std::vector<FunctionProfile> stacks;
  bool mergedStacks = false;

  double percentOf(double part) const { return cost.total() > 0 ? 100 * part / cost.total() : 0; }
  /// From 0 to 1. Absent without wave counts, and for what never ran.
  std::optional<double> activeLanes(Executions executions) const;
  /// The lines with any cost, costliest first.
  std::vector<const LineProfile*> hottestLines(size_t count) const;
};

}  // namespace framescope::shader
