// Products and square roots in place of `pow`, and squares in place of lengths that are only compared.
#include <cmath>

#include "shader/rewrites/survey.hpp"

namespace framescope::shader::outline {
namespace {

struct CheaperForm {
  std::string text;
  bool isExact = true;
};

std::optional<CheaperForm> cheaperPower(const Survey& survey, const Expr& call) {
  const Expr &base = *call.operands[0], *exponent = call.operands[1];
  if (exponent->kind == Expr::Kind::Construct && exponent->operands.size() == 1) exponent = exponent->operands[0];
  std::optional<double> power = exponent->value;
  if (!power && exponent->is(Expr::Kind::Binary, "/") && exponent->operands[0]->value && exponent->operands[1]->value)
    power = exponent->operands[0]->value.value_or(0) / exponent->operands[1]->value.value_or(1);
  if (!power) return std::nullopt;
  const std::string text = survey.textOf(base.range);
  if (*power > 0.44 && *power <= 0.5) return CheaperForm{"sqrt(" + text + ")", *power == 0.5};
  // A compiler works out what is written several times only once.
  constexpr double kHighestPower = 8, kLongestBase = 60;
  const double whole = std::round(*power);
  if (whole < 1 || whole > kHighestPower || std::abs(*power - whole) > 0.25 || text.size() * whole > 2 * kLongestBase ||
      !effectsOf(base).isPure() || effectsOf(base).samples)
    return std::nullopt;
  const std::string factor =
      base.kind == Expr::Kind::Binary || base.kind == Expr::Kind::Other ? "(" + text + ")" : text;
  std::string product = factor;
  for (int count = 1; count < whole; ++count) product += " * " + factor;
  return CheaperForm{"(" + product + ")", *power == whole};
}

std::optional<CheaperForm> cheaperComparison(const Survey& survey, const Expr& test) {
  const Expr &left = *test.operands[0], &right = *test.operands[1];
  if (!left.is(Expr::Kind::Builtin, "length") || right.value.value_or(-1) < 0 || left.operands[0]->type.rows == 1 ||
      !left.operands[0]->root())
    return std::nullopt;
  return CheaperForm{fmt::format("(dot({0}, {0}) {1} {2} * {2})", survey.textOf(left.operands[0]->range), test.name,
                                 survey.textOf(right.range))};
}

}  // namespace

void cheaperFunctions(const Survey& survey, std::vector<Rewrite>& found) {
  Rewrite exact{.kind = "cheaper-function", .alwaysSame = true};
  RewriteOption all;
  for (const Site& site : survey.sites) {
    Range last;
    for (const Expr* whole : site.stmt->expressions()) {
      walk(whole, [&](const Expr& expr) {
        const bool compares = expr.kind == Expr::Kind::Binary && (expr.name[0] == '<' || expr.name[0] == '>');
        const auto form = expr.value || last.contains(expr.range) ? std::nullopt
                          : expr.is(Expr::Kind::Builtin, "pow")   ? cheaperPower(survey, expr)
                          : compares                              ? cheaperComparison(survey, expr)
                                                                  : std::nullopt;
        if (!form) return;
        last = expr.range;
        const double share =
            survey.shareOf(site, compares ? 3 : survey.costOf(expr) - survey.costOf(*expr.operands[0]));
        const RewriteOption option{fmt::format("write {} as `{}`", survey.quoted(expr.range), form->text),
                                   {survey.replace(expr.range, form->text)}};
        if (!form->isExact) {
          found.push_back(survey.rewrite("cheaper-function", expr.range, share));
          return found.back().options.push_back(option);
        }
        // One at a time, these would each be too small to measure.
        if (share < survey.leastShare / 4) return;
        if (all.edits.empty()) exact.offset = option.edits[0].range.begin;
        if (all.edits.empty()) all.text = option.text;
        all.edits.push_back(option.edits[0]);
        exact.share += share;
      });
    }
  }
  if (all.edits.size() > 1) all.text += fmt::format(", and {} more like it", all.edits.size() - 1);
  if (!all.edits.empty()) exact.options.push_back(all);
  found.push_back(exact);
}

}  // namespace framescope::shader::outline
