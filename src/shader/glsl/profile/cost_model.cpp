#include "shader/glsl/profile/cost_model.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "shader/glsl/profile/cut.hpp"

namespace framescope::glsl {
namespace {

std::string kindOfSite(const Site& site) {
  if (site.kind != Site::Kind::Statement)
    return site.kind == Site::Kind::LoopTest   ? "loop test"
           : site.kind == Site::Kind::LoopStep ? "loop step"
                                               : "operand";
  const Expr* value = site.stmt->value;
  if (site.stmt->kind == Stmt::Kind::Expression)
    return value->kind == Expr::Kind::Call ? "call" : value->kind == Expr::Kind::Step ? "increment" : "assignment";
  constexpr std::array kNames{"block",  "declaration", "",       "if",    "for",      "while",  "do",
                              "switch", "case",        "return", "break", "continue", "discard"};
  return kNames[static_cast<size_t>(site.stmt->kind)];
}

Cost scaled(Cost cost, double share) {
  for (double Cost::*part : {&Cost::arithmetic, &Cost::transcendental, &Cost::texture, &Cost::memory})
    cost.*part *= share;
  return cost;
}

template <typename Map>
auto listOf(Map& map) {
  std::vector<typename Map::mapped_type> values;
  values.reserve(map.size());
  for (auto& entry : map) values.push_back(std::move(entry.second));
  return values;
}

}  // namespace

CostModel::CostModel(const Module& module, CountingPlan plan, std::span<const uint64_t> counts,
                     const OperationMix& weights, const BoundSampling& bound)
    : module_(module), plan_(std::move(plan)), counts_(counts.begin(), counts.end()) {
  const std::set<const Stmt*> dead = deadStatements(module);
  for (const auto& [function, counter] : plan_.entries) totals_[function].calls = counts_.at(counter);
  totals_[&module.main()].neededCalls = static_cast<double>(counts_.at(0));
  // The sites of a caller come before those of all that it calls.
  for (const Site& site : plan_.sites) {
    Totals& totals = totals_[site.function];
    totals.sites.push_back(charges_.size());
    Charge& charge = charges_.emplace_back(Charge{workOf(site, plan_, bound)});
    for (const uint32_t counter : site.counters) charge.runs += counts_.at(counter);
    const double needed =
        totals.calls == 0 || dead.contains(site.stmt) ? 0 : totals.neededCalls / static_cast<double>(totals.calls);
    charge.neededRuns = static_cast<double>(charge.runs) * std::min(needed, 1.0);
    totals.cost += charge.cost = costOf(charge.work.operations, weights, charge.neededRuns);
    for (const Function* callee : charge.work.callees) totals_[callee].neededCalls += charge.neededRuns;
  }
  for (size_t index = charges_.size(); index-- > 0;) {
    Charge& charge = charges_[index];
    for (const Function* callee : charge.work.callees)
      charge.calleeCost += shareOf(charge, callee) * (totals_[callee].cost.total() + totals_[callee].calleeCost);
    totals_[plan_.sites[index].function].calleeCost += charge.calleeCost;
  }
}

double CostModel::shareOf(const Charge& caller, const Function* callee) const {
  const double calls = totals_.at(callee).neededCalls;
  return calls > 0 ? caller.neededRuns / calls : 0;
}

uint32_t CostModel::lineOf(const Site& site) const { return module_.lineOf(site.stmt->range.begin); }

StageCosts CostModel::costs() const {
  StageCosts costs{.invocations = counts_[0]};
  for (const Charge& charge : charges_) costs.cost += charge.cost;
  addLines(costs);
  addStatements(costs);
  addBlocks(costs);
  addFunctions(costs);
  return costs;
}

void CostModel::addLines(StageCosts& costs) const {
  constexpr size_t kMostFetches = 6;
  std::map<uint32_t, LineProfile> byLine;
  for (size_t index = 0; index < charges_.size(); ++index) {
    const Site& site = plan_.sites[index];
    const Charge& charge = charges_[index];
    LineProfile& line =
        byLine.try_emplace(lineOf(site), LineProfile{lineOf(site), site.function->name, {charge.runs}}).first->second;
    line.cost += charge.cost;
    line.calleeCost += charge.calleeCost;
    line.operations.add(charge.work.operations, charge.neededRuns);
    for (const Expr* fetch : charge.work.fetches) {
      std::string text = excerpt(fetch->range.of(module_.text()));
      std::erase(text, ' ');
      const FetchReference reference{module_.lineOf(fetch->range.begin), std::move(text)};
      if (line.waitsOn.size() < kMostFetches && std::ranges::count(line.waitsOn, reference) == 0)
        line.waitsOn.push_back(reference);
    }
  }
  costs.lines = listOf(byLine);
}

void CostModel::addStatements(StageCosts& costs) const {
  std::multimap<std::pair<uint32_t, Site::Kind>, StatementProfile> byOffset;
  for (size_t index = 0; index < charges_.size(); ++index) {
    const Site& site = plan_.sites[index];
    const uint32_t offset =
        site.kind == Site::Kind::Operand ? site.expressions[0]->range.begin : site.stmt->range.begin;
    StatementProfile statement{module_.positionOf(offset), kindOfSite(site), {charges_[index].runs}};
    if (site.taken) statement.taken = Executions{counts_.at(*site.taken)};
    byOffset.emplace(std::pair(offset, site.kind), std::move(statement));
  }
  costs.statements = listOf(byOffset);
}

void CostModel::addBlocks(StageCosts& costs) const {
  std::map<uint32_t, BlockProfile> byOffset;
  for (size_t index = 0; index < charges_.size(); ++index) {
    const Range range = plan_.sites[index].block->range;
    const Charge& charge = charges_[index];
    const BlockProfile first{module_.lineOf(range.begin), module_.lineOf(range.end - 1), {charge.runs}};
    BlockProfile& block = byOffset.try_emplace(range.begin, first).first->second;
    block.cost += charge.cost;
    block.operations.add(charge.work.operations, charge.neededRuns);
  }
  costs.blocks = listOf(byOffset);
}

void CostModel::addFunctions(StageCosts& costs) const {
  const auto profileOf = [&](const Function* function, double share) {
    const Totals& totals = totals_.at(function);
    return FunctionProfile{.name = function->name,
                           .line = module_.lineOf(function->names.back().begin),
                           .calls = totals.calls,
                           .cost = scaled(totals.cost, share),
                           .calleeCost = totals.calleeCost * share};
  };
  for (const Function* function : module_.functions()) costs.functions.push_back(profileOf(function, 1));
  std::ranges::stable_sort(costs.functions, std::greater(),
                           [](const FunctionProfile& each) { return each.cost.total() + each.calleeCost; });

  constexpr size_t kMostStacks = 2000;
  std::vector<std::pair<const Function*, double>> shares{{&module_.main(), 1}};
  costs.stacks.push_back(profileOf(&module_.main(), 1));
  for (uint32_t caller = 0; caller < shares.size() && shares.size() < kMostStacks; ++caller) {
    const auto [function, share] = shares[caller];
    for (const size_t index : totals_.at(function).sites) {
      for (const Function* callee : charges_[index].work.callees) {
        shares.emplace_back(callee, share * shareOf(charges_[index], callee));
        FunctionProfile& stack = costs.stacks.emplace_back(profileOf(callee, shares.back().second));
        stack.line = lineOf(plan_.sites[index]);
        stack.caller = caller;
        stack.calls = std::llround(share * static_cast<double>(charges_[index].runs));
      }
    }
  }
  costs.mergedStacks = costs.stacks.size() > module_.functions().size();
}

double CostModel::costOfThoseUsing(std::string_view name) const {
  double cost = 0;
  for (size_t index = 0; index < charges_.size(); ++index) {
    const auto uses = [&](const Expr* expr) {
      return expr->range.of(module_.text()).find(name) != std::string_view::npos;
    };
    if (std::ranges::any_of(plan_.sites[index].expressions, uses)) cost += charges_[index].cost.total();
  }
  return cost;
}

std::map<uint32_t, double> CostModel::costByLine(const Region& region) const {
  std::map<uint32_t, double> costs;
  std::map<const Function*, double> shares;
  for (size_t index = 0; index < charges_.size(); ++index) {
    const Site& site = plan_.sites[index];
    const double share = region.stmt->range.contains(site.stmt->range) ? 1 : shares[site.function];
    if (share == 0) continue;
    costs[lineOf(site)] += share * charges_[index].cost.total();
    for (const Function* callee : charges_[index].work.callees)
      shares[callee] += share * shareOf(charges_[index], callee);
  }
  return costs;
}

std::vector<Region> CostModel::topRegions(size_t count) const {
  // Below the one share a difference in time is lost in noise. Above the other, timing it says little.
  constexpr double kSmallest = 0.04, kLargest = 0.85;
  std::map<const Stmt*, double> own;
  for (size_t index = 0; index < charges_.size(); ++index)
    own[plan_.sites[index].stmt] += charges_[index].cost.total() + charges_[index].calleeCost;
  const Totals& whole = totals_.at(&module_.main());
  const double total = whole.cost.total() + whole.calleeCost;

  std::vector<Region> found;
  std::set<const Stmt*> seen;
  for (std::vector pending{module_.main().body}; count > 0 && !pending.empty();) {
    Region region{pending.back()};
    pending.pop_back();
    walk(region.stmt, [&](const Stmt& stmt) { region.cost += own[&stmt]; });
    if (region.cost <= kSmallest * total || !seen.insert(region.stmt).second) continue;
    std::vector<const Stmt*> parts = region.stmt->parts();
    std::erase(parts, region.stmt->start);
    for (const Expr* expr : region.stmt->expressions()) {
      walk(expr, [&](const Expr& each) {
        if (each.callee) parts.push_back(each.callee->body);
      });
    }
    const bool isTooLarge = region.cost > kLargest * total && !parts.empty();
    if (region.stmt->kind != Stmt::Kind::Block && !isTooLarge && cutStatement(module_, *region.stmt)) {
      found.push_back(region);
    } else {
      pending.insert(pending.end(), parts.begin(), parts.end());
    }
  }
  std::ranges::sort(found, std::greater(),
                    [](const Region& each) { return std::pair(each.cost, each.stmt->range.begin); });
  found.resize(std::min(count, found.size()));
  return found;
}

}  // namespace framescope::glsl
