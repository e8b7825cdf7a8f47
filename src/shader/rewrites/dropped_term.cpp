// A term that adds nothing visible, a factor that is about one, or a side of a mix that does not show.
#include "shader/rewrites/survey.hpp"

namespace framescope::shader::outline {
namespace {

void proposeDropping(const Survey& survey, const Site& site, std::vector<const Expr*> dropped, TextEdits edits,
                     std::vector<Rewrite>& found) {
  const double share = survey.shareFreedBy(site, *dropped[0]);
  if (share < survey.leastShare) return;
  for (const Expr* each : dropped) {
    if (!effectsOf(*each).isPure()) return;
    survey.removeFeeders(*each, edits);
  }
  // What is nearly all of a shader is seldom what does not show, so lesser terms may go first.
  constexpr double kMostPromise = 0.6;
  Rewrite& rewrite =
      found.emplace_back(survey.rewrite("dropped-term", dropped[0]->range, std::min(share, kMostPromise)));
  rewrite.options.push_back({"leave out " + survey.quoted(dropped[0]->range), std::move(edits)});
}

/// The edits that leave only one operand of an expression.
TextEdits keepingOnly(const Survey& survey, const Expr& whole, const Expr& kept, Range inner) {
  const Range all = survey.program.written(inner), part = survey.program.written(kept.range);
  if (!all.contains(part) || all.end - all.begin == part.end - part.begin) return {};
  const bool needsParentheses =
      whole.kind == Expr::Kind::Builtin && (kept.kind == Expr::Kind::Binary || kept.kind == Expr::Kind::Other);
  TextEdits edits{{{all.begin, part.begin}, needsParentheses ? "(" : ""},
                  {{part.end, all.end}, needsParentheses ? ")" : ""}};
  std::erase_if(edits, [](const TextEdit& edit) { return edit.range.begin == edit.range.end; });
  return edits;
}

/// A number times something costly is never about one. Leaving out that product is tried as a term.
bool mayBeAboutOne(const Expr& factor, const Expr& other) { return !other.value && !factor.value; }

void proposeOperands(const Survey& survey, const Site& site, const Expr& expr, std::vector<Rewrite>& found) {
  const bool isMix = expr.is(Expr::Kind::Builtin, "mix"), isProduct = expr.is(Expr::Kind::Binary, "*");
  const bool isSum = expr.is(Expr::Kind::Binary, "+"), isDifference = expr.is(Expr::Kind::Binary, "-");
  if (!expr.type.isFloats() || !(isMix || isProduct || isSum || isDifference)) return;
  const Range inner = isMix ? expr.range : Range{expr.operands[0]->range.begin, expr.operands[1]->range.end};
  for (size_t side = isDifference ? 1 : 0; side < 2; ++side) {
    const Expr &dropped = *expr.operands[side], &kept = *expr.operands[1 - side];
    if (!kept.type.hasShapeOf(expr.type) || !dropped.type.isFloats() || (isProduct && !mayBeAboutOne(dropped, kept)))
      continue;
    std::vector<const Expr*> all{&dropped};
    if (isMix) all.push_back(expr.operands[2]);
    if (isMix && survey.shareFreedBy(site, *all[1]) > survey.shareFreedBy(site, dropped)) std::swap(all[0], all[1]);
    if (TextEdits edits = keepingOnly(survey, expr, kept, inner); !edits.empty())
      proposeDropping(survey, site, all, std::move(edits), found);
  }
}

}  // namespace

void droppedTerms(const Survey& survey, std::vector<Rewrite>& found) {
  for (const Site& site : survey.sites) {
    const Stmt& stmt = *site.stmt;
    if (stmt.kind == Stmt::Kind::Loop || (site.parent && site.parent->kind == Stmt::Kind::Loop &&
                                          stmt.kind != Stmt::Kind::Block && &stmt != site.parent->body))
      continue;
    const bool accumulates = stmt.op == "+=" || stmt.op == "-=" || stmt.op == "*=";
    if (accumulates && site.isInBlock() && stmt.target->type.isFloats() && !effectsOf(stmt).acts)
      proposeDropping(survey, site, {stmt.value}, {survey.remove(stmt.range)}, found);
    for (const Expr* whole : stmt.expressions())
      walk(whole, [&](const Expr& expr) { proposeOperands(survey, site, expr, found); });
  }
}

}  // namespace framescope::shader::outline
