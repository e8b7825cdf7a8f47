// Costly work that is skipped while what scales it is zero. This holds for any value of a uniform.
#include <algorithm>

#include "shader/rewrites/survey.hpp"

namespace framescope::shader::outline {
namespace {

void addFactors(const Expr& product, std::vector<const Expr*>& factors) {
  if (!product.is(Expr::Kind::Binary, "*")) return factors.push_back(&product);
  for (const Expr* operand : product.operands) addFactors(*operand, factors);
}

/// Those at whose zero the statement changes nothing.
std::vector<const Expr*> weightsOf(const Stmt& stmt) {
  std::vector<const Expr*> weights;
  if (stmt.op == "+=" || stmt.op == "-=") addFactors(*stmt.value, weights);
  if (stmt.op == "=" && stmt.target->variable && stmt.value->is(Expr::Kind::Builtin, "mix") &&
      stmt.value->operands[0]->variable == stmt.target->variable)
    addFactors(*stmt.value->operands[2], weights);
  std::erase_if(weights, [](const Expr* each) { return !each->type.isFloat() || !each->root() || each->value; });
  return weights;
}

/// The statement, with the declarations just before it that only it needs.
std::vector<const Stmt*> withFeeders(const Site& site, const Expr& weight) {
  std::vector<const Stmt*> group{site.stmt};
  const std::set<const Variable*> needed = effectsOf(weight).reads;
  const std::vector<const Stmt*>& block = site.parent->children;
  for (auto at = std::ranges::find(block, site.stmt); at != block.begin() && (*--at)->declared.size() == 1;) {
    const Variable* declared = (*at)->declared[0];
    uint32_t reads = 0;
    for (const Stmt* each : group)
      walkExpressions(each, [&](const Expr& expr) { reads += expr.variable == declared ? 1 : 0; });
    if (!declared->isFixed() || needed.contains(declared) || reads != declared->reads ||
        !effectsOf(*declared->initial).isPure())
      break;
    group.insert(group.begin(), *at);
  }
  return group;
}

}  // namespace

void skipsOfZeros(const Survey& survey, std::vector<Rewrite>& found) {
  for (const Site& site : survey.sites) {
    if (!site.isInBlock() || !site.stmt->value || !effectsOf(*site.stmt->value).isPure() || effectsOf(*site.stmt).acts)
      continue;
    for (const Expr* weight : weightsOf(*site.stmt)) {
      const std::vector<const Stmt*> group = withFeeders(site, *weight);
      double cost = 0;
      bool takesDerivatives = false;
      for (const Stmt* each : group) {
        cost += survey.costOf(*each);
        takesDerivatives |= effectsOf(*each).takesDerivatives;
      }
      if (takesDerivatives && !isUniform(*weight)) continue;
      const std::string test = survey.textOf(weight->range) + " != 0.0";
      found.push_back(survey.rewrite("early-exit", site.stmt->range, survey.shareOf(site, cost) / 2));
      found.back().alwaysSame = true;
      found.back().options.push_back({.text = fmt::format("skip {} unless `{}`", survey.quoted(group[0]->range), test),
                                      .edits = {survey.before(group[0]->range, fmt::format("if ({}) {{ ", test)),
                                                survey.after(site.stmt->range, " }")},
                                      .copied = {survey.program.written(weight->range)}});
    }
  }
}

}  // namespace framescope::shader::outline
