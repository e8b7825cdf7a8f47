#include "shader/glsl/profile/counting.hpp"

#include <utility>

namespace framescope::glsl {
namespace {

class CountingPlanner {
 public:
  explicit CountingPlanner(const Module& module) : editor_(module), alive_(editor_.surviveDiscards()) {
    for (auto each = module.functions().rbegin(); each != module.functions().rend(); ++each) {
      function_ = *each;
      const uint32_t counter = plan_.entries[function_] = newCounter();
      editor_.insert(function_->body->range.begin + 1, " " + increment(counter));
      sequence(*function_->body, counter);
    }
  }

  CountingShader finish(uint32_t mostTargets) {
    Readout readout = editor_.finishAsReadout(names_, mostTargets);
    return {std::move(plan_), std::move(readout)};
  }

  std::string finishWithOwnOutputs() {
    return editor_.finishThen("", alive_ == "1.0" ? "" : fmt::format("if ({} == 0.0) discard;", alive_));
  }

 private:
  uint32_t newCounter() {
    names_.push_back(editor_.addFloat(fmt::format("count{}", plan_.counters)));
    return plan_.counters++;
  }

  std::string increment(uint32_t counter) const { return fmt::format("{} += {};", names_[counter], alive_); }

  size_t addSite(Site::Kind kind, const Stmt& stmt, std::vector<const Expr*> expressions,
                 std::vector<uint32_t> counters) {
    std::erase(expressions, nullptr);
    const size_t index = plan_.sites.size();
    plan_.sites.push_back({kind, function_, block_, &stmt, expressions, std::move(counters)});
    // WebGL 1 allows nothing to be added to a loop's header.
    if (!stmt.isLoop() && !inLoopHeader_) {
      for (const Expr* expr : expressions) countOperands(*expr, stmt);
    }
    return index;
  }

  static bool isWorthACounter(const Expr& operand) {
    bool calls = false;
    walk(&operand, [&](const Expr& each) { calls = calls || (each.kind == Expr::Kind::Call && !each.isConstant); });
    // WebGL keeps arrays, and what may hold them, from the comma operator.
    return calls && operand.type.isNumeric();
  }

  void countOperands(const Expr& expr, const Stmt& stmt) {
    const bool chooses = expr.kind == Expr::Kind::Choice ||
                         (expr.kind == Expr::Kind::Binary && (expr.name == "&&" || expr.name == "||"));
    // An index may have to stay a constant expression.
    for (size_t index = 0; index < (expr.kind == Expr::Kind::Index ? 1 : expr.operands.size()); ++index) {
      const Expr& operand = *expr.operands[index];
      if (!chooses || index == 0 || !isWorthACounter(operand)) {
        countOperands(operand, stmt);
        continue;
      }
      const uint32_t counter = newCounter();
      plan_.operands.insert(&operand);
      editor_.insert(operand.range.begin, fmt::format("({} += {}, ", names_[counter], alive_));
      addSite(Site::Kind::Operand, stmt, {&operand}, {counter});
      editor_.insert(operand.range.end, ")");
    }
  }

  /// The statements of a block, or of a switch.
  void sequence(const Stmt& parent, uint32_t counter) {
    const Stmt* const outer = std::exchange(block_, &parent);
    bool isStale = false;
    for (const Stmt* child : parent.children) {
      if (child->kind == Stmt::Kind::Case) {
        isStale = true;
        continue;
      }
      if (isStale) editor_.insert(child->range.begin, increment(counter = newCounter()) + " ");
      statement(*child, counter);
      isStale = jumpsOut(*child) || (alive_ != "1.0" && effectsOf(*child).discards);
    }
    block_ = outer;
  }

  uint32_t branch(const Stmt& body) {
    const uint32_t counter = newCounter();
    editor_.open(body, increment(counter));
    statement(body, counter);
    editor_.close(body);
    return counter;
  }

  void loop(const Stmt& stmt, uint32_t entered) {
    addSite(Site::Kind::Statement, stmt, {}, {entered});
    inLoopHeader_ = true;
    if (stmt.start) statement(*stmt.start, entered);
    inLoopHeader_ = false;
    const uint32_t rounds = newCounter();
    // Unless the body can be left early, each of its rounds leads to another test.
    const bool leaves = jumpsOut(*stmt.body) || effectsOf(*stmt.body).discards;
    const uint32_t again = leaves ? newCounter() : rounds;
    const std::vector<uint32_t> tests = stmt.kind == Stmt::Kind::Do ? std::vector{again} : std::vector{entered, again};
    plan_.sites[addSite(Site::Kind::LoopTest, stmt, {stmt.value}, tests)].taken = rounds;
    if (stmt.step) addSite(Site::Kind::LoopStep, stmt, {stmt.step}, {again});
    const uint32_t outer = std::exchange(again_, again);
    editor_.open(*stmt.body, editor_.leaveIfDiscarded() + increment(rounds));
    statement(*stmt.body, rounds);
    editor_.close(*stmt.body, leaves ? increment(again) : "");
    again_ = outer;
  }

  void statement(const Stmt& stmt, uint32_t counter) {
    using enum Stmt::Kind;
    if (stmt.kind == Block) return sequence(stmt, counter);
    if (stmt.isLoop()) return loop(stmt, counter);
    const size_t site = addSite(Site::Kind::Statement, stmt, stmt.expressions(), {counter});
    if (stmt.kind == Continue) editor_.replace(stmt.range, fmt::format("{{ {} continue; }}", increment(again_)));
    if (stmt.kind == Switch) sequence(stmt, counter);
    if (stmt.kind != If) return;
    const uint32_t taken = branch(*stmt.body);
    plan_.sites[site].taken = taken;
    if (stmt.otherwise) branch(*stmt.otherwise);
  }

  ShaderEditor editor_;
  std::string alive_;
  CountingPlan plan_;
  std::vector<std::string> names_;
  const Function* function_ = nullptr;
  const Stmt* block_ = nullptr;
  uint32_t again_ = 0;
  bool inLoopHeader_ = false;
};

}  // namespace

CountingShader addCounting(const Module& module, uint32_t mostTargets) {
  return CountingPlanner(module).finish(mostTargets);
}

std::string countingWithOwnOutputs(const Module& module) { return CountingPlanner(module).finishWithOwnOutputs(); }

std::string survivorsShader(const Module& module) {
  return ShaderEditor(module).finishAsReadout({"0.0", "1.0"}, 1).source;
}

}  // namespace framescope::glsl
