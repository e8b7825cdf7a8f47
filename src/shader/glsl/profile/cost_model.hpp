#pragma once

#include <span>

#include "shader/glsl/profile/operations.hpp"

// Counts, times the weights of a device, give the modelled cost of a shader by line, block, function and call stack.
// A function is counted once for all its callers, who share its cost by their numbers of calls.
namespace framescope::glsl {

/// A statement with all that runs within it or is called from it.
struct Region {
  const Stmt* stmt = nullptr;
  double cost = 0;
};

class CostModel {
 public:
  /// `counts` has the plan's counters. The module must outlive this.
  CostModel(const Module& module, CountingPlan plan, std::span<const uint64_t> counts, const OperationMix& weights,
            const BoundSampling& bound = {});

  StageCosts costs() const;
  /// Of the statements whose text has the name.
  double costOfThoseUsing(std::string_view name) const;
  /// The costliest statements that can be cut out, none within another.
  std::vector<Region> topRegions(size_t count) const;
  /// A region's cost, by the lines on which it falls.
  std::map<uint32_t, double> costByLine(const Region& region) const;

 private:
  struct Charge {
    SiteWork work;
    uint64_t runs = 0;
    /// Those whose results are needed.
    double neededRuns = 0;
    Cost cost;
    double calleeCost = 0;
  };
  struct Totals {
    uint64_t calls = 0;
    double neededCalls = 0;
    Cost cost;
    double calleeCost = 0;
    std::vector<size_t> sites;
  };

  /// How much of a function's cost falls to a site that calls it once in each run.
  double shareOf(const Charge& caller, const Function* callee) const;
  uint32_t lineOf(const Site& site) const;
  void addLines(StageCosts& costs) const;
  void addStatements(StageCosts& costs) const;
  void addBlocks(StageCosts& costs) const;
  void addFunctions(StageCosts& costs) const;

  const Module& module_;
  CountingPlan plan_;
  std::vector<uint64_t> counts_;
  /// By site.
  std::vector<Charge> charges_;
  std::map<const Function*, Totals> totals_;
};

}  // namespace framescope::glsl
