#include "shader/rewrites/survey.hpp"

#include <algorithm>
#include <cmath>

namespace framescope::shader::outline {
namespace {

constexpr double kRoundsOfOpenLoop = 16;
constexpr double kChanceOfBranch = 0.7;

/// Only the order in which rewrites are tried hangs on these.
double ownCostOf(const Expr& expr) {
  const double lanes = expr.type.rows * expr.type.columns;
  if (expr.kind == Expr::Kind::Binary) return lanes * (expr.name == "/" ? 4 : expr.operands[0]->type.columns);
  if (expr.kind != Expr::Kind::Builtin) return expr.kind == Expr::Kind::Unary || expr.kind == Expr::Kind::Index ? 1 : 0;
  if (expr.name.starts_with("tex")) return 60;
  constexpr std::string_view kCostly[] = {"sin", "cos", "tan",  "asin", "acos", "atan", "atan2",
                                          "pow", "exp", "exp2", "log",  "log2", "tanh", "inverse"};
  return std::ranges::count(kCostly, expr.name) > 0
             ? 20 * lanes
             : 3 * std::max<double>(lanes, expr.operands.empty() ? 1 : expr.operands[0]->type.rows);
}

double roundsOf(const Stmt& loop) {
  const std::optional<CountedLoop> counted = CountedLoop::of(loop);
  return counted ? counted->rounds() : kRoundsOfOpenLoop;
}

double runsOfPart(const Stmt& whole, const Stmt& part) {
  if (whole.kind == Stmt::Kind::Loop) return &part == whole.start ? 1 : roundsOf(whole);
  return whole.kind == Stmt::Kind::If ? kChanceOfBranch : 1;
}

}  // namespace

std::optional<CountedLoop> CountedLoop::of(const Stmt& loop) {
  const Expr* test = loop.value;
  if (!loop.start || !loop.step || !loop.step->target || !test || test->kind != Expr::Kind::Binary ||
      test->name[0] != '<')
    return std::nullopt;
  const Variable* counter = loop.step->target->variable;
  const Expr* first = loop.start->declared.size() == 1 ? loop.start->declared[0]->initial : loop.start->value;
  const std::optional<double> step = loop.step->op == "++"   ? 1
                                     : loop.step->op == "+=" ? loop.step->value->value
                                                             : std::nullopt;
  if (!counter || test->operands[0]->variable != counter || !test->operands[1]->value || !first || !first->value ||
      !step || *step <= 0)
    return std::nullopt;
  return CountedLoop{counter, test->operands[1], *first->value, *step, test->name == "<="};
}

double CountedLoop::roundsTo(double limit) const {
  const double steps = (limit - first) / step;
  return std::max(0.0, inclusive ? std::floor(steps + 1e-6) + 1 : std::ceil(steps - 1e-6));
}

Survey::Survey(const Program& surveyed, const Program* before, double least)
    : program(surveyed), vertex(before), leastShare(least) {
  for (const Function* function : program.functions) functionCosts_[function] = costOf(*function->body);
  total_ = std::max(1.0, functionCosts_.at(&program.entry()));
  std::map<const Function*, double> calls{{&program.entry(), 1}};
  for (auto function = program.functions.rbegin(); function != program.functions.rend(); ++function)
    addSites({*function, (*function)->body, nullptr, nullptr, calls[*function]}, calls);
}

void Survey::addSites(const Site& site, std::map<const Function*, double>& calls) {
  const Stmt& stmt = *site.stmt;
  for (const Variable* declared : stmt.declared) writers_.emplace(declared, sites.size());
  if (stmt.target) writers_.emplace(stmt.target->root(), sites.size());
  sites.push_back(site);
  for (const Expr* whole : stmt.expressions()) {
    walk(whole, [&](const Expr& expr) {
      if (expr.callee) calls[expr.callee] += site.runs;
    });
  }
  for (const Stmt* part : stmt.parts()) {
    const bool isRepeated = stmt.kind == Stmt::Kind::Loop && part != stmt.start;
    addSites({site.function, part, &stmt, isRepeated ? &stmt : site.loop, site.runs * runsOfPart(stmt, *part)}, calls);
  }
}

double Survey::costOf(const Expr& expr) const {
  if (expr.value) return 0;
  double cost = expr.callee ? functionCosts_.at(expr.callee) : ownCostOf(expr);
  for (const Expr* operand : expr.operands) cost += costOf(*operand);
  return cost;
}

double Survey::costOf(const Stmt& stmt) const {
  double cost = stmt.target && stmt.op != "=" ? stmt.target->type.rows : 0;
  for (const Expr* expr : stmt.expressions()) cost += costOf(*expr);
  for (const Stmt* part : stmt.parts()) cost += runsOfPart(stmt, *part) * costOf(*part);
  return cost;
}

double Survey::costBehind(const Expr& whole, std::set<const Variable*>& seen) const {
  double cost = 0;
  walk(&whole, [&](const Expr& expr) {
    const Variable* variable = expr.variable;
    if (!variable || variable->storage != Variable::Storage::Local || !seen.insert(variable).second) return;
    for (auto [writer, end] = writers_.equal_range(variable); writer != end; ++writer) {
      const Site& site = sites[writer->second];
      const Expr* value = site.stmt->value ? site.stmt->value : variable->initial;
      if (value)
        cost +=
            (site.runs * costOf(*value) + costBehind(*value, seen)) / std::max(1U, variable->reads * variable->reads);
    }
  });
  return cost;
}

double Survey::shareFreedBy(const Site& site, const Expr& expr) const {
  std::set<const Variable*> seen{site.stmt->target ? site.stmt->target->root() : nullptr};
  return std::min(1.0, shareOf(site, costOf(expr)) + costBehind(expr, seen) / total_);
}

std::string Survey::quoted(Range range) const {
  constexpr size_t kMostLetters = 48;
  std::string text;
  for (const char letter : textOf(range)) {
    const bool isBlank = static_cast<unsigned char>(letter) <= ' ';
    // Not in the middle of a character.
    if (text.size() >= kMostLetters && (letter & 0xC0) != 0x80) return "`" + text + "…`";
    if (!isBlank || !text.ends_with(' ')) text += isBlank ? ' ' : letter;
  }
  return "`" + text + "`";
}

std::string Survey::newLineAt(Range range) const {
  const std::string& source = program.source;
  const size_t start = source.rfind('\n', program.written(range).begin) + 1;
  return "\n" + source.substr(start, source.find_first_not_of(" \t", start) - start);
}

TextEdit Survey::before(Range range, std::string text) const {
  const uint32_t at = program.written(range).begin;
  return {{at, at}, std::move(text)};
}

TextEdit Survey::after(Range range, std::string text) const {
  const uint32_t at = program.written(range).end;
  return {{at, at}, std::move(text)};
}

TextEdit Survey::remove(Range range) const {
  const std::string& source = program.source;
  Range own = program.written(range);
  const size_t before = own.begin == 0 ? std::string::npos : source.find_last_not_of(" \t", own.begin - 1);
  size_t next = source.find_first_not_of(" \t\r", own.end);
  if (next != std::string::npos && source.compare(next, 2, "//") == 0) next = source.find('\n', next);
  if (before != std::string::npos && next != std::string::npos && source[before] == '\n' && source[next] == '\n')
    own = {static_cast<uint32_t>(before + 1), static_cast<uint32_t>(next + 1)};
  return {own, ""};
}

void Survey::removeFeeders(const Expr& whole, TextEdits& edits) const {
  std::map<const Variable*, uint32_t> reads;
  walk(&whole, [&](const Expr& expr) { reads[expr.variable] += 1; });
  for (const Site& site : sites) {
    const Variable* variable = site.stmt->declared.size() == 1 ? site.stmt->declared[0] : nullptr;
    if (!variable || !site.isInBlock() || !variable->isFixed() || variable->reads == 0 ||
        reads[variable] != variable->reads || !effectsOf(*variable->initial).isPure())
      continue;
    edits.push_back(remove(site.stmt->range));
    removeFeeders(*variable->initial, edits);
  }
}

std::string Survey::freshName(const std::string& stem) const {
  const auto isTaken = [&](const std::string& name) {
    return program.source.find(name) != std::string::npos || (vertex && vertex->source.find(name) != std::string::npos);
  };
  std::string name = stem;
  for (int number = 2; isTaken(name); ++number) name = fmt::format("{}_{}", stem, number);
  return name;
}

std::string Survey::declaration(const Type& type, const std::string& name, const std::string& value) const {
  return fmt::format("{} {} = {};", program.isWgsl() ? "let" : type.name, name, value);
}

Rewrite Survey::rewrite(std::string kind, Range at, double share) const {
  return {std::move(kind), program.written(at).begin, std::min(share, 1.0)};
}

std::string literalLike(std::string_view model, double value) {
  const bool isFloat = model.find_first_of(".eE") != std::string_view::npos && !model.starts_with("0x");
  const size_t digitsEnd = model.starts_with("0x") ? model.size() : model.find_last_of("0123456789.") + 1;
  std::string text = fmt::format("{:.7g}", value);
  if (isFloat && text.find_first_of(".e") == std::string::npos) text += ".0";
  return text.append(model.substr(digitsEnd));
}

}  // namespace framescope::shader::outline
