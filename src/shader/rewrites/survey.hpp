#pragma once

#include <map>

#include "shader/rewrites/rewrite.hpp"

namespace framescope::shader::outline {

/// A statement where it stands.
struct Site {
  const Function* function = nullptr;
  const Stmt* stmt = nullptr;
  const Stmt* parent = nullptr;
  /// The innermost whose body holds it.
  const Stmt* loop = nullptr;
  /// How often one invocation is expected to run it.
  double runs = 1;

  /// Whether statements can be put beside it, or it can be taken out.
  bool isInBlock() const { return parent && parent->kind == Stmt::Kind::Block; }
};

/// A `for` that steps one variable from one constant to another.
struct CountedLoop {
  const Variable* counter = nullptr;
  const Expr* bound = nullptr;
  double first = 0;
  double step = 1;
  bool inclusive = false;

  static std::optional<CountedLoop> of(const Stmt& loop);
  double roundsTo(double limit) const;
  double rounds() const { return roundsTo(bound->value.value_or(0)); }
};

/// What every rewrite starts from: a program's statements with their modelled costs, and ways to edit its source.
class Survey {
 public:
  Survey(const Program& surveyed, const Program* before, double least);

  double costOf(const Expr& expr) const;
  double costOf(const Stmt& stmt) const;
  double shareOf(const Site& site, double cost) const { return site.runs * cost / total_; }
  /// With what is worked out elsewhere only for it.
  double shareFreedBy(const Site& site, const Expr& expr) const;

  /// As it stands in the source.
  std::string textOf(Range range) const { return std::string(program.written(range).of(program.source)); }
  /// In backticks, on one line, and cut short.
  std::string quoted(Range range) const;
  /// A line break with the indentation of the line on which the range starts.
  std::string newLineAt(Range range) const;
  TextEdit replace(Range range, std::string text) const { return {program.written(range), std::move(text)}; }
  TextEdit before(Range range, std::string text) const;
  TextEdit after(Range range, std::string text) const;
  /// Takes a statement out, and its lines too if it has them to itself.
  TextEdit remove(Range range) const;
  /// Takes out the declarations that nothing but this expression needs.
  void removeFeeders(const Expr& whole, TextEdits& edits) const;
  /// One that the source does not have.
  std::string freshName(const std::string& stem) const;
  std::string declaration(const Type& type, const std::string& name, const std::string& value) const;
  Rewrite rewrite(std::string kind, Range at, double share) const;

  const Program& program;
  const Program* vertex;
  double leastShare;
  std::vector<Site> sites;

 private:
  void addSites(const Site& site, std::map<const Function*, double>& calls);
  double costBehind(const Expr& whole, std::set<const Variable*>& seen) const;

  std::map<const Function*, double> functionCosts_;
  std::multimap<const Variable*, size_t> writers_;
  double total_ = 1;
};

/// Such as "24", "24.0" or "24u", in the manner of another literal.
std::string literalLike(std::string_view model, double value);

#define FRAMESCOPE_REWRITE(name) void name(const Survey& survey, std::vector<Rewrite>& found);
#include "shader/rewrites/list.inc"
#undef FRAMESCOPE_REWRITE

}  // namespace framescope::shader::outline
