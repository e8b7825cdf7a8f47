#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "shader/wgsl/profile/counting.hpp"
#include "shader/wgsl/profile/operations.hpp"

// Counts, times the weights of a device, give the modelled cost of a shader by line, block, function and call stack.
namespace framescope::wgsl {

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
