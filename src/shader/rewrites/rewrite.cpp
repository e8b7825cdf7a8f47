#include <algorithm>

#include "shader/edits.hpp"
#include "shader/rewrites/survey.hpp"

namespace framescope::shader {

std::string withEdits(std::string_view source, const TextEdits& edits) {
  SourceEdits all(source);
  for (const TextEdit& edit : edits) all.replace(edit.range, edit.text);
  return all.apply();
}

std::vector<Rewrite> rewritesOf(const outline::Program& program, const outline::Program* vertex, double leastShare) {
  const outline::Survey survey(program, vertex, leastShare);
  std::vector<Rewrite> found;
#define FRAMESCOPE_REWRITE(name) outline::name(survey, found);
#include "shader/rewrites/list.inc"
#undef FRAMESCOPE_REWRITE
  std::erase_if(found, [&](const Rewrite& each) { return each.options.empty() || each.share < leastShare; });
  std::ranges::stable_sort(found, std::greater(), &Rewrite::share);
  return found;
}

TextEdits withZeroUniformsRaised(const outline::Program& program) {
  using outline::Expr;
  const outline::Survey survey(program, nullptr, 0);
  TextEdits edits;
  const auto raise = [&](const Expr& scale) {
    if (!scale.type.isFloats() || !hangsOnUniforms(scale)) return;
    const std::string text = "(" + survey.textOf(scale.range) + ")", one = scale.type.name + "(1.0)";
    const std::string isZero = scale.type.rows == 1 ? text + " == 0.0" : fmt::format("dot({0}, {0}) == 0.0", text);
    edits.push_back(survey.replace(scale.range, program.isWgsl() ? fmt::format("select({}, {}, {})", text, one, isZero)
                                                                 : fmt::format("({} ? {} : {})", isZero, one, text)));
  };
  for (const outline::Site& site : survey.sites) {
    if (site.stmt->op == "*=") raise(*site.stmt->value);
    for (const Expr* whole : site.stmt->expressions()) {
      walk(whole, [&](const Expr& expr) {
        const bool scales = expr.is(Expr::Kind::Binary, "*"), blends = expr.is(Expr::Kind::Builtin, "mix");
        // Costly work on uniforms alone, such as a call, is hidden by a zero too.
        if ((!scales && !blends) || (isUniform(expr) && survey.shareFreedBy(site, expr) < 0.02)) return;
        raise(*expr.operands.back());
        if (scales) raise(*expr.operands[0]);
      });
    }
  }
  return edits;
}

TextEdits mentionsOfLostBindings(const outline::Program& before, const outline::Program& after) {
  const outline::Stmt& body = *before.entry().body;
  const std::string newLine =
      outline::Survey(before, nullptr, 0).newLineAt(body.children.empty() ? body.range : body.children[0]->range);
  TextEdits edits;
  for (const outline::Variable& variable : before.ownVariables) {
    if (!variable.isGlobal || !before.bindings.contains(variable.name) || after.bindings.contains(variable.name))
      continue;
    const bool isHandle = variable.type.name.starts_with("texture") || variable.type.name.starts_with("sampler");
    edits.push_back(
        {{body.inside, body.inside}, fmt::format("{}_ = {}{};", newLine, isHandle ? "" : "&", variable.name)});
  }
  return edits;
}

}  // namespace framescope::shader
