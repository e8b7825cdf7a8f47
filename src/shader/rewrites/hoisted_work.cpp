// Work that is the same in every round of a loop, done once before it.
#include <algorithm>

#include "shader/rewrites/survey.hpp"

namespace framescope::shader::outline {
namespace {

class Hoister {
 public:
  Hoister(const Survey& survey, const Site& loop)
      : survey_(survey), loop_(loop), changing_(effectsOf(*loop.stmt).writes) {}

  void visit(const Site& site) {
    const Stmt& stmt = *site.stmt;
    const Variable* declared = stmt.declared.size() == 1 ? stmt.declared[0] : nullptr;
    if (declared && declared->isFixed() && site.isInBlock() && isSteady(*declared->initial)) {
      changing_.erase(declared);
      add(site, *declared->initial, survey_.textOf(stmt.range), survey_.remove(stmt.range));
      return;
    }
    for (const Expr* expr : stmt.expressions()) visit(site, *expr);
  }

  Rewrite finish() {
    Rewrite rewrite = survey_.rewrite("hoisted", costliest_, share_);
    rewrite.alwaysSame = true;
    if (edits_.empty()) return rewrite;
    edits_.push_back(survey_.before(loop_.stmt->range, moved_));
    rewrite.options.push_back({fmt::format("work out {} once, before the loop", survey_.quoted(costliest_)), edits_});
    return rewrite;
  }

 private:
  bool isSteady(const Expr& expr) const {
    const Effects effects = effectsOf(expr);
    return effects.isPure() && std::ranges::none_of(effects.reads, [&](const Variable* each) {
             return changing_.contains(each) || each->isPointer || each->storage == Variable::Storage::Memory;
           });
  }

  void visit(const Site& site, const Expr& expr) {
    constexpr double kLeastCost = 12;
    if (survey_.costOf(expr) < kLeastCost) return;
    if (!expr.type.isNumbers() || !isSteady(expr)) {
      for (const Expr* operand : expr.operands) visit(site, *operand);
      return;
    }
    const std::string name = survey_.freshName(fmt::format("steady{}", survey_.program.written(expr.range).begin));
    add(site, expr, survey_.declaration(expr.type, name, survey_.textOf(expr.range)),
        survey_.replace(expr.range, name));
  }

  void add(const Site& site, const Expr& expr, const std::string& statement, TextEdit edit) {
    const double share = survey_.shareOf(site, survey_.costOf(expr));
    if (edits_.empty() || share > largest_) std::tie(largest_, costliest_) = std::pair(share, expr.range);
    share_ += share;
    moved_ += statement + survey_.newLineAt(loop_.stmt->range);
    edits_.push_back(std::move(edit));
  }

  const Survey& survey_;
  const Site& loop_;
  std::set<const Variable*> changing_;
  std::string moved_;
  TextEdits edits_;
  Range costliest_;
  double largest_ = 0;
  double share_ = 0;
};

}  // namespace

void hoistedWork(const Survey& survey, std::vector<Rewrite>& found) {
  for (const Site& loop : survey.sites) {
    if (loop.stmt->kind != Stmt::Kind::Loop || !loop.isInBlock()) continue;
    Hoister hoister(survey, loop);
    for (const Site& site : survey.sites) {
      if (site.loop && site.function == loop.function && loop.stmt->body->range.contains(site.stmt->range))
        hoister.visit(site);
    }
    found.push_back(hoister.finish());
  }
}

}  // namespace framescope::shader::outline
