#include <algorithm>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "shader/wgsl/profile/cut.hpp"
#include "shader/wgsl/profile/stage_profile.hpp"

namespace framescope::wgsl {
namespace {

/// Below this share a difference in time is lost in noise. Above the other, timing it says little.
constexpr double kSmallestShare = 0.04;
constexpr double kLargestShare = 0.85;

/// The statements one level below a statement: in its blocks, or in the functions that it calls.
std::vector<Region> partsOf(const Region& region) {
  std::vector<Region> parts;
  const Stmt& stmt = *region.stmt;
  const auto addCallee = [&](const Expr& expr) {
    if (calleeOf(expr)) parts.push_back({expr.decl, expr.decl->body});
  };
  walk(valueOf(stmt), addCallee);
  for (const Stmt* child : stmt.children) parts.push_back({region.function, child});
  if (stmt.body) parts.push_back({region.function, stmt.body});
  if (stmt.next && stmt.next->kind == StmtKind::Block) parts.push_back({region.function, stmt.next});
  if (stmt.next && stmt.next->kind == StmtKind::If) {
    for (const Region& part : partsOf({region.function, stmt.next})) parts.push_back(part);
  }
  return parts;
}

}  // namespace

uint64_t CostModel::executionsAt(uint32_t offset) const {
  uint64_t lanes = 0;
  for (const Site& site : plan_.sites) lanes += site.stmt->start == offset ? executionsOf(site.counter).lanes : 0;
  return lanes;
}

std::map<uint32_t, double> CostModel::costByLine(const Region& region) const {
  const Range range = region.stmt->range;
  // A caller comes before those that it calls.
  std::vector<bool> calledWithin;
  for (const CallContext& context : plan_.contexts)
    calledWithin.push_back(context.caller &&
                           (calledWithin[*context.caller] || range.contains(context.calledFrom->range)));
  std::map<uint32_t, double> costs;
  for (size_t i = 0; i < plan_.sites.size(); ++i) {
    const Site& site = plan_.sites[i];
    if (calledWithin[site.context] || range.contains(site.stmt->range))
      costs[lines_.lineOf(site.stmt->start)] += siteCosts_[i].total();
  }
  return costs;
}

std::vector<Region> CostModel::topRegions(size_t count) const {
  std::unordered_map<const Stmt*, double> own;
  for (size_t i = 0; i < plan_.sites.size(); ++i) own[plan_.sites[i].stmt] += siteCosts_[i].total();
  for (size_t i = 1; i < stacks_.size(); ++i)
    own[plan_.contexts[i].calledFrom] += stacks_[i].cost.total() + stacks_[i].calleeCost;
  const double total = stacks_[0].cost.total() + stacks_[0].calleeCost;

  // A compiler may drop the copy of a table, or make it dwarf all else, so the model has no say in whether it is timed.
  std::unordered_set<const Stmt*> leadToCopies;
  for (const Site& site : plan_.sites) {
    const CallContext* context = &plan_.contexts[site.context];
    if (executionsOf(site.counter).lanes == 0 || !copiesTable(*context->function, *site.stmt)) continue;
    leadToCopies.insert(site.stmt);
    for (; context->caller; context = &plan_.contexts[*context->caller]) leadToCopies.insert(context->calledFrom);
  }

  std::vector<Region> found;
  std::vector<Region> pending{{entry_.function, entry_.function->body}};
  std::unordered_set<const Stmt*> seen;
  while (!pending.empty()) {
    Region region = pending.back();
    pending.pop_back();
    bool hasCopy = false;
    walk(region.stmt, [&](const Stmt& stmt) {
      region.cost += own[&stmt];
      hasCopy |= leadToCopies.contains(&stmt);
    });
    if ((region.cost <= kSmallestShare * total && !hasCopy) || !seen.insert(region.stmt).second) continue;
    const std::vector<Region> parts = partsOf(region);
    const bool isGrouping = region.stmt->kind == StmtKind::Block || region.stmt->kind == StmtKind::Case;
    const bool isTooLarge = (region.cost > kLargestShare * total || hasCopy) && !parts.empty();
    if (!isGrouping && !isTooLarge && cutStatement(module_, entry_, *region.function, *region.stmt, {})) {
      found.push_back(region);
    } else {
      pending.insert(pending.end(), parts.begin(), parts.end());
    }
  }
  std::ranges::sort(found, std::greater(), [&](const Region& region) {
    return std::tuple(leadToCopies.contains(region.stmt), region.cost, region.stmt->start);
  });
  found.resize(std::min(count, found.size()));
  return found;
}

}  // namespace framescope::wgsl
