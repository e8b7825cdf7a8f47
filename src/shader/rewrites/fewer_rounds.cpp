// Fewer rounds of a loop, or fewer taps of a filter: by a nearer bound, or by a longer step.
#include <algorithm>
#include <cctype>
#include <cmath>

#include "shader/rewrites/survey.hpp"

namespace framescope::shader::outline {
namespace {

/// Where a macro's value is written, if that is a number.
std::optional<Range> valueOfMacro(const std::string& source, const std::string& name) {
  std::optional<Range> found;
  for (size_t at = source.find("define"); at != std::string::npos; at = source.find("define", at + 1)) {
    const size_t begin = source.find_first_not_of(" \t", at + 6);
    if (begin == std::string::npos || source.compare(begin, name.size(), name) != 0) continue;
    const size_t value = source.find_first_not_of(" \t(", begin + name.size());
    if (value == std::string::npos || value == begin + name.size() ||
        !std::isdigit(static_cast<unsigned char>(source[value])))
      continue;
    // Which of several is in force is the preprocessor's secret.
    if (found) return std::nullopt;
    found = {static_cast<uint32_t>(value),
             static_cast<uint32_t>(std::min(source.find_first_not_of("0123456789.uf", value), source.size()))};
  }
  return found;
}

/// The one number in the source that sets a bound. Where it has a name, all that goes by that name follows it.
struct Knob {
  Range range;
  std::string name;
};

std::optional<Knob> knobOf(const Survey& survey, const Expr& bound, const std::string& name = "") {
  if (bound.kind == Expr::Kind::Construct && bound.operands.size() == 1)
    return knobOf(survey, *bound.operands[0], name);
  if (bound.variable && bound.variable->isFixed())
    return knobOf(survey, *bound.variable->initial, bound.variable->name);
  if (bound.kind != Expr::Kind::Literal) return std::nullopt;
  const std::string text = survey.textOf(bound.range);
  if (std::isdigit(static_cast<unsigned char>(text[0]))) return Knob{survey.program.written(bound.range), name};
  const std::optional<Range> value = valueOfMacro(survey.program.source, text);
  return value ? std::optional(Knob{*value, text}) : std::nullopt;
}

/// Taking rounds off such a loop would leave out lights or objects that only happen to be idle now.
bool walksData(const Stmt& loop, const Variable* counter) {
  bool found = false;
  walkExpressions(loop.body, [&](const Expr& expr) {
    const Variable* root = expr.kind == Expr::Kind::Index ? expr.root() : nullptr;
    found |=
        root && root->storage >= Variable::Storage::Uniform && effectsOf(*expr.operands[1]).reads.contains(counter);
  });
  return found;
}

/// Changes the function's other numbers that stand for the same, such as what a sum is divided by.
TextEdits kindredEdits(const Survey& survey, const Site& site, const std::vector<std::pair<double, double>>& changes) {
  TextEdits edits;
  walkExpressions(site.function->body, [&](const Expr& expr) {
    const std::string text = expr.kind == Expr::Kind::Literal && expr.value ? survey.textOf(expr.range) : "x";
    if (!std::isdigit(static_cast<unsigned char>(text[0])) && text[0] != '.') return;
    const auto isIt = [&](const auto& change) { return std::abs(expr.value.value_or(0) / change.first - 1) < 1e-4; };
    if (const auto change = std::ranges::find_if(changes, isIt); change != changes.end())
      edits.push_back(survey.replace(expr.range, literalLike(text, change->second)));
  });
  return edits;
}

std::vector<std::pair<double, double>> changesOfRounds(double from, double to) {
  return {{from, to}, {from * from, to * to}, {1 / from, 1 / to}, {1 / from / from, 1 / to / to}};
}

void addNearerBounds(const Survey& survey, const Site& site, const CountedLoop& loop, Rewrite alone,
                     std::vector<Rewrite>& found) {
  constexpr double kRatioOfOptions = 0.87;
  const std::optional<Knob> knob = knobOf(survey, *loop.bound);
  if (!knob) return;
  Rewrite together = alone;
  const double bound = loop.bound->value.value_or(0), rounds = loop.rounds();
  const bool centred = loop.first == -bound;
  double last = bound;
  for (double wanted = rounds * kRatioOfOptions; wanted >= 1; wanted *= kRatioOfOptions) {
    const double limit = bound - loop.step * std::ceil((rounds - wanted) / (centred ? 2 : 1));
    if (std::exchange(last, limit) == limit || limit < 0) continue;
    CountedLoop mirrored = loop;
    if (centred) mirrored.first = -limit;
    const double left = mirrored.roundsTo(limit);
    if (left < 1) break;
    const TextEdit edit{knob->range, literalLike(knob->range.of(survey.program.source), limit)};
    const std::string words = fmt::format("run the loop {} times, not {}", left, rounds);
    if (!knob->name.empty()) {
      alone.options.push_back({fmt::format("{}, with `{}` as {}", words, knob->name, edit.text), {edit}});
      continue;
    }
    if (!centred) alone.options.push_back({words, {edit}});
    auto changes = changesOfRounds(rounds, left);
    changes.insert(changes.begin(), {bound, limit});
    if (TextEdits edits = kindredEdits(survey, site, changes); edits.size() > 1)
      together.options.push_back({words + ", with the numbers that go with that", std::move(edits)});
  }
  found.insert(found.end(), {together, alone});
}

void addLongerSteps(const Survey& survey, const Site& site, const CountedLoop& loop, Rewrite rewrite,
                    std::vector<Rewrite>& found) {
  constexpr double kFewestTaps = 3;
  const Stmt& step = *site.stmt->step;
  const std::string model = loop.counter->type.scalar == Type::Scalar::Float  ? "1.0"
                            : loop.counter->type.scalar == Type::Scalar::Uint ? "1u"
                                                                              : "1";
  for (const double factor : {2, 3, 4, 6, 8}) {
    CountedLoop longer = loop;
    longer.step *= factor;
    if (longer.rounds() < kFewestTaps) break;
    TextEdits edits = kindredEdits(survey, site, changesOfRounds(loop.rounds(), longer.rounds()));
    std::erase_if(edits, [&](const TextEdit& edit) {
      return edit.range.begin < survey.program.written(site.stmt->range).end &&
             !survey.program.written(site.stmt->body->range).contains(edit.range);
    });
    edits.push_back(
        survey.replace(step.range, fmt::format("{} += {}", loop.counter->name, literalLike(model, longer.step))));
    rewrite.options.push_back(
        {fmt::format("take {} of the loop's {} taps, further apart", longer.rounds(), loop.rounds()),
         std::move(edits)});
  }
  found.push_back(std::move(rewrite));
}

}  // namespace

void fewerRounds(const Survey& survey, std::vector<Rewrite>& found) {
  for (const Site& site : survey.sites) {
    const auto loop = site.stmt->kind == Stmt::Kind::Loop ? CountedLoop::of(*site.stmt) : std::nullopt;
    if (!loop || loop->rounds() < 2 || walksData(*site.stmt, loop->counter)) continue;
    const double share = survey.shareOf(site, survey.costOf(*site.stmt));
    addNearerBounds(survey, site, *loop, survey.rewrite("loop-count", site.stmt->range, share), found);
    if (effectsOf(*site.stmt->body).samples || loop->first < 0)
      addLongerSteps(survey, site, *loop, survey.rewrite("filter-taps", site.stmt->range, 0.75 * share), found);
  }
}

}  // namespace framescope::shader::outline
