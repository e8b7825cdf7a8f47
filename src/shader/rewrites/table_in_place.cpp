// A table that is copied whole, for a part of it to be read.
#include "shader/rewrites/survey.hpp"

namespace framescope::shader::outline {
namespace {

double scalarsIn(const Type& type) {
  constexpr double kUsualLength = 32;
  double scalars = type.isNumbers() ? type.rows * type.columns : 0;
  for (const Type& member : type.members) scalars += scalarsIn(member);
  return !type.isArray ? scalars : scalars * (type.length > 0 ? type.length : kUsualLength);
}

bool staysPut(const Expr& place) {
  if (place.kind == Expr::Kind::Index && !place.operands[1]->value &&
      !(place.operands[1]->variable && place.operands[1]->variable->isFixed()))
    return false;
  return place.variable ? place.variable->storage == Variable::Storage::Uniform
                        : place.root() && staysPut(*place.operands[0]);
}

}  // namespace

void tablesInPlace(const Survey& survey, std::vector<Rewrite>& found) {
  constexpr double kFewestScalars = 16;
  for (const Site& site : survey.sites) {
    const Variable* copy = site.stmt->declared.size() == 1 ? site.stmt->declared[0] : nullptr;
    if (!copy || !site.isInBlock() || !copy->isFixed() || copy->type.isNumbers() ||
        scalarsIn(copy->type) < kFewestScalars || !staysPut(*copy->initial))
      continue;
    const std::string table = survey.textOf(copy->initial->range);
    uint32_t partsRead = 0;
    TextEdits renamed{survey.remove(site.stmt->range)};
    walkExpressions(site.function->body, [&](const Expr& expr) {
      if (expr.variable == copy) renamed.push_back(survey.replace(expr.range, table));
      if ((expr.kind == Expr::Kind::Member || expr.kind == Expr::Kind::Index) && expr.operands[0]->variable == copy)
        ++partsRead;
    });
    const bool byPointer = survey.program.isWgsl() && partsRead == copy->reads;
    const TextEdits pointed{survey.replace(site.stmt->range, fmt::format("let {} = &{};", copy->name, table))};
    found.push_back(survey.rewrite("table-in-place", site.stmt->range, survey.shareOf(site, scalarsIn(copy->type))));
    found.back().alwaysSame = true;
    found.back().options.push_back({fmt::format("read {} in place, with no copy", survey.quoted(copy->initial->range)),
                                    byPointer ? pointed : renamed});
  }
}

}  // namespace framescope::shader::outline
