// Leaving a loop once a weight has faded, or once a march has all but stopped.
#include "shader/rewrites/survey.hpp"

namespace framescope::shader::outline {

void earlyBreaks(const Survey& survey, std::vector<Rewrite>& found) {
  for (const Site& site : survey.sites) {
    const Stmt& stmt = *site.stmt;
    if (!site.loop || site.parent != site.loop->body || !site.isInBlock() || !stmt.target || !stmt.value ||
        !stmt.target->variable || !stmt.target->type.isFloat() ||
        site.loop->range.contains(stmt.target->variable->declaration) || stmt.value->value)
      continue;
    const Expr* step = stmt.value->is(Expr::Kind::Binary, "*") && stmt.value->operands[1]->value
                           ? stmt.value->operands[0]
                           : stmt.value;
    const bool fades = stmt.op == "*=";
    const bool marches =
        stmt.op == "+=" && step->variable && site.loop->body->range.contains(step->variable->declaration);
    const Effects effects = effectsOf(*site.loop->body);
    if ((!fades && !marches) || effects.acts || effects.takesDerivatives) continue;
    const std::string watched = fmt::format("abs({})", (fades ? stmt.target : step)->variable->name);
    const Range last = site.parent->children.back()->range;
    Rewrite rewrite = survey.rewrite("early-exit", stmt.range, survey.shareOf(site, survey.costOf(*site.parent)) / 2);
    for (const char* least : {"0.00001", "0.0001", "0.001", "0.003", "0.01", "0.03"}) {
      rewrite.options.push_back(
          {fmt::format("leave the loop once `{} < {}`", watched, least),
           {survey.after(last, fmt::format("{}if ({} < {}) {{ break; }}", survey.newLineAt(last), watched, least))}});
    }
    found.push_back(std::move(rewrite));
  }
}

}  // namespace framescope::shader::outline
