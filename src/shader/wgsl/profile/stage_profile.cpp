#include "shader/wgsl/profile/stage_profile.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "shader/wgsl/profile/flow.hpp"

namespace framescope::wgsl {
namespace {

std::string kindName(const Site& site) {
  if (site.kind == SiteKind::LoopTest) return "loop test";
  if (site.kind == SiteKind::RightOperand) return std::string(site.expr->name);
  if (const Decl* decl = site.stmt->decl)
    return decl->kind == DeclKind::Let ? "let" : decl->kind == DeclKind::Var ? "var" : "const";
  constexpr std::array kNames{"block",    "",         "assignment", "increment", "call", "return", "discard", "break",
                              "break if", "continue", "if",         "switch",    "case", "loop",   "for",     "while"};
  return kNames[static_cast<size_t>(site.stmt->kind)];
}

std::vector<const Expr*> fetchesAwaitedBy(const Stmt& stmt, const Flow& flow) {
  std::vector<const Expr*> fetches = fetchesIn(valueOf(stmt));
  const std::vector<const Expr*> own = fetches;
  for (const Expr* fetch : own) {
    for (const Expr* earlier : flow.fetchesBehind(*fetch, true)) fetches.push_back(earlier);
  }
  return own.empty() && valueOf(stmt) ? flow.fetchesBehind(*valueOf(stmt), false) : fetches;
}

Sampling samplingOf(const Expr& call, const Flow& flow, const BoundSampling& bound) {
  Sampling texture, sampler;
  for (const Expr* arg : call.args) {
    const Decl* handle = arg->type->isHandle() ? flow.handleBehind(*arg) : nullptr;
    if (!handle) continue;
    const auto found = bound.find({handle->attribute("group")->number, handle->attribute("binding")->number});
    if (found != bound.end()) (arg->type->is(TypeKind::Sampler) ? sampler : texture) = found->second;
  }
  return {.nearest = sampler.nearest, .blendsMips = sampler.blendsMips && texture.blendsMips, .srgb = texture.srgb};
}

template <typename Map>
auto valuesOf(Map& map) {
  std::vector<typename Map::mapped_type> values;
  values.reserve(map.size());
  for (auto& entry : map) values.push_back(std::move(entry.second));
  return values;
}

}  // namespace

CostModel::CostModel(const Module& module, const EntryPoint& entry, const CountingShader& shader,
                     std::span<const uint64_t> slots, const OperationMix& weights, const BoundSampling& bound)
    : module_(module),
      entry_(entry),
      plan_(shader.plan),
      slots_(slots.begin(), slots.end()),
      lines_(module.source()),
      hasWaves_(shader.waves) {
  if (hasWaves_ && slots_[1] > 0) waveSize_ = static_cast<double>(slots_.back()) / static_cast<double>(slots_[1]);
  for (const CallContext& context : plan_.contexts) {
    const uint32_t offset = context.calledFrom ? context.calledFrom->start : context.function->nameRange.begin;
    stacks_.push_back({.name = std::string(context.function->name),
                       .line = lines_.lineOf(offset),
                       .caller = context.caller,
                       .calls = executionsOf(context.counter).lanes});
  }
  const Flow flow(entry);
  const SamplingOf sampling = [&](const Expr& call) { return samplingOf(call, flow, bound); };
  for (const Site& site : plan_.sites) {
    const OperationMix once = flow.isDead(*site.stmt) ? OperationMix{} : operationsOf(site, sampling);
    const Executions executions = executionsOf(site.counter);
    const auto lanes = static_cast<double>(executions.lanes);
    Cost& cost = siteCosts_.emplace_back(costOf(once, weights, lanes));
    cost.idleLanes = once.dot(weights) * std::max(0.0, static_cast<double>(executions.waves) * waveSize_ - lanes);
    siteOperations_.emplace_back().add(once, lanes);
    stacks_[site.context].cost += cost;
  }
  for (auto stack = stacks_.rbegin(); stack != stacks_.rend(); ++stack) {
    if (stack->caller) stacks_[*stack->caller].calleeCost += stack->cost.total() + stack->calleeCost;
  }
}

Executions CostModel::executionsOf(uint32_t counter) const {
  if (!hasWaves_) return {slots_[counter], 0};
  const uint64_t lanes = slots_[counter * 2];
  // The lane that counts a wave may be the one that fails the depth test, but the others still need a wave.
  const double fewestWaves = waveSize_ > 0 ? std::ceil(static_cast<double>(lanes) / std::ceil(waveSize_)) : 0;
  return {lanes, std::max(slots_[counter * 2 + 1], static_cast<uint64_t>(fewestWaves))};
}

StageCosts CostModel::costs() const {
  StageCosts costs{
      .invocations = slots_[0], .waveSize = waveSize_, .stacks = stacks_, .mergedStacks = plan_.mergedContexts};
  for (const Cost& cost : siteCosts_) costs.cost += cost;
  addLines(costs);
  addStatements(costs);
  addBlocks(costs);
  addFunctions(costs);
  return costs;
}

double CostModel::costWithin(Range range) const {
  double cost = 0;
  for (size_t i = 0; i < plan_.sites.size(); ++i)
    cost += range.contains(plan_.sites[i].stmt->range) ? siteCosts_[i].total() : 0;
  return cost;
}

void CostModel::addLines(StageCosts& costs) const {
  const Flow flow(entry_);
  std::map<uint32_t, LineProfile> byLine;
  std::map<const Stmt*, Executions> executions;
  for (size_t i = 0; i < plan_.sites.size(); ++i) {
    const Site& site = plan_.sites[i];
    if (site.stmt->kind == StmtKind::Case) continue;
    LineProfile& line = byLine[lines_.lineOf(site.stmt->start)];
    line.cost += siteCosts_[i];
    line.operations.add(siteOperations_[i], 1);
    if (line.function.empty()) line.function = plan_.contexts[site.context].function->name;
    if (site.kind == SiteKind::Statement) executions[site.stmt] += executionsOf(site.counter);
  }
  std::map<uint32_t, const Stmt*> inOrder;
  for (const auto& entry : executions) inOrder[entry.first->start] = entry.first;
  for (const auto& [offset, stmt] : inOrder) {
    const uint32_t number = lines_.lineOf(offset);
    LineProfile& line = byLine[number];
    if (std::exchange(line.line, number) == 0) line.executions = executions[stmt];
    for (const Expr* fetch : fetchesAwaitedBy(*stmt, flow)) {
      const FetchReference reference{lines_.lineOf(fetch->range.begin), excerpt(fetch->range.of(module_.source()))};
      if (line.waitsOn.size() < 6 && std::ranges::count(line.waitsOn, reference) == 0)
        line.waitsOn.push_back(reference);
    }
  }
  for (const FunctionProfile& stack : stacks_) {
    if (stack.caller) byLine[stack.line].calleeCost += stack.cost.total() + stack.calleeCost;
  }
  costs.lines = valuesOf(byLine);
}

void CostModel::addStatements(StageCosts& costs) const {
  std::map<std::pair<uint32_t, SiteKind>, StatementProfile> byOffset;
  for (const Site& site : plan_.sites) {
    const uint32_t offset = site.expr ? module_.rangeOf(site.expr->name).begin : site.stmt->start;
    StatementProfile& statement = byOffset[{offset, site.kind}];
    if (statement.kind.empty()) statement = {.position = lines_.position(offset), .kind = kindName(site)};
    statement.executions += executionsOf(site.reached.value_or(site.counter));
    if (!site.taken && !site.reached) continue;
    statement.taken = statement.taken.value_or(Executions{}) += executionsOf(site.taken.value_or(site.counter));
  }
  costs.statements = valuesOf(byOffset);
}

void CostModel::addBlocks(StageCosts& costs) const {
  std::map<uint32_t, BlockProfile> byOffset;
  for (size_t i = 0; i < plan_.sites.size(); ++i) {
    const Site& site = plan_.sites[i];
    BlockProfile& block = byOffset[site.block->start];
    block.firstLine = lines_.lineOf(site.block->start);
    block.lastLine = lines_.lineOf(site.block->range.end - 1);
    block.cost += siteCosts_[i];
    block.operations.add(siteOperations_[i], 1);
    const auto first =
        std::ranges::find_if(site.block->children, [](const Stmt* child) { return child->kind != StmtKind::Block; });
    if (site.kind == SiteKind::Statement && site.stmt == *first) block.executions += executionsOf(site.counter);
  }
  costs.blocks = valuesOf(byOffset);
}

void CostModel::addFunctions(StageCosts& costs) const {
  std::map<uint32_t, FunctionProfile> byIndex;
  for (size_t i = 0; i < stacks_.size(); ++i) {
    const Decl& decl = *plan_.contexts[i].function;
    FunctionProfile& function = byIndex[decl.index];
    function.name = decl.name;
    function.line = lines_.lineOf(decl.nameRange.begin);
    function.calls += stacks_[i].calls;
    function.cost += stacks_[i].cost;
    function.calleeCost += stacks_[i].calleeCost;
  }
  costs.functions = valuesOf(byIndex);
  std::ranges::stable_sort(costs.functions, std::greater(),
                           [](const FunctionProfile& function) { return function.cost.total() + function.calleeCost; });
}

}  // namespace framescope::wgsl
