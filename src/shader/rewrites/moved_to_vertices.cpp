// Smooth work of a fragment shader, done for each vertex and interpolated.
#include <algorithm>

#include "shader/rewrites/survey.hpp"

namespace framescope::shader::outline {
namespace {

bool canRunForVertices(const Program& program, const Expr& whole) {
  const Effects effects = effectsOf(whole);
  bool fits = whole.type.isFloats() && effects.isPure() && !effects.samples && !effects.takesDerivatives;
  for (const Variable* read : effects.reads) {
    using enum Variable::Storage;
    const bool isVarying = read->storage == Input &&
                           (program.isWgsl() ? read == program.entry().parameters[0] : !read->name.starts_with("gl_"));
    fits &= isVarying || read->storage == Uniform || (read->storage == Constant && read->isGlobal);
  }
  walk(&whole, [&](const Expr& expr) {
    if (expr.kind == Expr::Kind::Member && program.varyings && expr.operands[0]->variable &&
        expr.root()->storage == Variable::Storage::Input)
      fits &= !program.varyings->builtins.contains(expr.name);
  });
  return fits;
}

std::optional<RewriteOption> movedInWgsl(const Survey& survey, const Expr& expr, const std::string& name) {
  const Program &fragment = survey.program, &vertex = *survey.vertex;
  const Variable& input = *fragment.entry().parameters[0];
  const Stmt& last = *vertex.entry().body->children.back();
  if (!fragment.varyings || vertex.source != fragment.source || vertex.entry().result.name != input.type.name ||
      last.kind != Stmt::Kind::Return)
    return std::nullopt;
  const std::string out = survey.freshName("shaded"), newLine = survey.newLineAt(last.range);
  TextEdits renames;
  walk(&expr, [&](const Expr& each) {
    if (each.variable == &input)
      renames.push_back({{each.range.begin - expr.range.begin, each.range.end - expr.range.begin}, out});
  });
  std::string value = survey.textOf(last.value->range);
  if (last.value->kind == Expr::Kind::Construct && !last.value->operands.empty())
    value.insert(last.value->operands.back()->range.end - last.value->range.begin,
                 fmt::format(", {}()", expr.type.name));
  const uint32_t end = fragment.varyings->lastMemberEnd;
  const std::string member = fmt::format(",{}@location({}) {}: {}", survey.newLineAt({end - 1, end}),
                                         fragment.varyings->nextLocation, name, expr.type.name);
  const std::string ending = fmt::format("var {0} = {1};{2}{0}.{3} = {4};{2}return {0};", out, value, newLine, name,
                                         withEdits(survey.textOf(expr.range), renames));
  return RewriteOption{.edits = {{{end, end}, member}, {last.range, ending}, {expr.range, input.name + "." + name}}};
}

std::optional<RewriteOption> movedInGlsl(const Survey& survey, const Expr& expr, const std::string& name) {
  const Program& fragment = survey.program;
  const Survey vertex(*survey.vertex, nullptr, 0);
  const Function& main = survey.vertex->entry();
  if (main.body->children.empty() || effectsOf(*main.body).jumps) return std::nullopt;
  RewriteOption option;
  std::string needed;
  const auto copy = [&](Range range) {
    needed += survey.textOf(range) + vertex.newLineAt(main.range);
    option.copied.push_back(fragment.written(range));
  };
  const Effects effects = effectsOf(expr);
  for (const Variable& each : fragment.ownVariables) {
    const bool isThere = std::ranges::count(survey.vertex->ownVariables, each.name, &Variable::name) > 0;
    if (effects.reads.contains(&each) && !isThere) copy(each.declaration);
  }
  std::set<const Function*> called;
  const auto note = [&](const Expr& each) { called.insert(each.callee); };
  walk(&expr, note);
  for (auto function = fragment.functions.rbegin(); function != fragment.functions.rend(); ++function) {
    if (called.contains(*function)) walkExpressions((*function)->body, note);
  }
  for (const Function* function : fragment.functions) {
    if (called.contains(function)) copy(function->range);
  }
  const auto varying = [&](const char* direction) {
    return fmt::format("{} {} {};", fragment.version == 300 ? direction : "varying", expr.type.name, name);
  };
  const Range last = main.body->children.back()->range, own = fragment.entry().range;
  option.edits = {survey.before(own, varying("in") + survey.newLineAt(own)), survey.replace(expr.range, name)};
  option.vertexEdits = {
      vertex.before(main.range, needed + varying("out") + vertex.newLineAt(main.range)),
      vertex.after(last, fmt::format("{}{} = {};", vertex.newLineAt(last), name, survey.textOf(expr.range)))};
  return option;
}

void proposeMoving(const Survey& survey, const Site& site, const Expr& expr, std::vector<Rewrite>& found) {
  const double share = survey.shareOf(site, survey.costOf(expr));
  if (share < survey.leastShare) return;
  if (canRunForVertices(survey.program, expr)) {
    const std::string name = survey.freshName(fmt::format("perVertex{}", survey.program.written(expr.range).begin));
    if (auto option = (survey.program.isWgsl() ? movedInWgsl : movedInGlsl)(survey, expr, name)) {
      option->text = fmt::format("work out {} in the vertex shader", survey.quoted(expr.range));
      found.push_back(survey.rewrite("to-vertex", expr.range, share));
      found.back().alwaysSame = isUniform(expr);
      found.back().options.push_back(std::move(*option));
    }
    if (isUniform(expr)) return;
  }
  for (const Expr* operand : expr.operands) {
    if (!canRunForVertices(survey.program, expr) || operand->callee ||
        survey.costOf(*operand) < 0.9 * survey.costOf(expr))
      proposeMoving(survey, site, *operand, found);
  }
}

}  // namespace

void workMovedToVertices(const Survey& survey, std::vector<Rewrite>& found) {
  const Program& program = survey.program;
  if (program.stage != Stage::Fragment || !survey.vertex || (program.isWgsl() && !program.varyings)) return;
  for (const Site& site : survey.sites) {
    if (site.function != &program.entry() || site.loop) continue;
    for (const Expr* expr : site.stmt->expressions()) proposeMoving(survey, site, *expr, found);
  }
}

}  // namespace framescope::shader::outline
