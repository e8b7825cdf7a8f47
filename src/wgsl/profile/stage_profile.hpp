#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "wgsl/profile/counting.hpp"
#include "wgsl/profile/operations.hpp"

// Counts, times the weights of a device, give the modelled cost of a shader by line, block, function and call stack.
namespace framescope::wgsl {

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

/// A statement with all that runs within it or is called from it. It points into the module.
struct Region {
  const Decl* function = nullptr;
  const Stmt* stmt = nullptr;
  double cost = 0;
};

/// By group and binding. A texture has `blendsMips` if it has several levels, and a sampler if it would blend them.
using BoundSampling = std::map<std::pair<uint32_t, uint32_t>, Sampling>;

class CostModel {
 public:
  /// `slots` are what the counting shader handed over; `weights` are nanoseconds for one operation in one lane.
  CostModel(const Module& module, const EntryPoint& entry, const CountingShader& shader,
            std::span<const uint64_t> slots, const OperationMix& weights, const BoundSampling& bound = {});

  StageCosts costs() const;
  /// Of the statements in a range of the source, without what they call.
  double costWithin(Range range) const;
  /// How often the statement that starts at an offset ran.
  uint64_t executionsAt(uint32_t offset) const;
  /// A region's cost, by the lines on which it falls.
  std::map<uint32_t, double> costByLine(const Region& region) const;
  /// The costliest statements that can be cut out, none within another. Copies of tables come first.
  std::vector<Region> topRegions(size_t count) const;

 private:
  Executions executionsOf(uint32_t counter) const;
  void addLines(StageCosts& costs) const;
  void addStatements(StageCosts& costs) const;
  void addBlocks(StageCosts& costs) const;
  void addFunctions(StageCosts& costs) const;

  const Module& module_;
  const EntryPoint& entry_;
  CountingPlan plan_;
  std::vector<uint64_t> slots_;
  LineIndex lines_;
  bool hasWaves_ = false;
  double waveSize_ = 0;
  /// By site.
  std::vector<Cost> siteCosts_;
  std::vector<OperationMix> siteOperations_;
  /// By context.
  std::vector<FunctionProfile> stacks_;
};

}  // namespace framescope::wgsl
