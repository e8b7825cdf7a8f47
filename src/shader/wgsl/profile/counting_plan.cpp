#include "shader/wgsl/profile/counting_plan.hpp"

#include <unordered_map>

namespace framescope::wgsl {
namespace {

/// Whether a copy of each function for each chain of calls would be too much to compile.
bool tooManyContexts(const Module& module, const EntryPoint& entry) {
  constexpr double kMaxCopiedBytes = 600e3;
  std::unordered_map<const Decl*, double> bytes;
  for (const Decl* decl : module.declarations()) {
    double total = decl->range.end - decl->range.begin;
    const auto addCallee = [&](const Expr& expr) { total += calleeOf(expr) ? bytes[expr.decl] : 0; };
    walk(decl->body, [&](const Stmt& stmt) {
      walk(stmt.target, addCallee);
      walk(valueOf(stmt), addCallee);
    });
    bytes[decl] = total;
  }
  return bytes[entry.function] > kMaxCopiedBytes;
}

class CounterPlacer {
 public:
  CounterPlacer(const Module& module, const GeneratedNames& names, std::string_view discardText, CountingPlan& plan)
      : module_(module), names_(names), discardText_(discardText), plan_(plan), edits_(module.source()) {}

  std::string copyAll(const EntryPoint& entry) {
    plan_ = {.contexts = {{.function = entry.function}}, .mergedContexts = tooManyContexts(module_, entry)};
    calleesShareCounters_ = !plan_.mergedContexts && (entry.function->effects & kDiscards) == 0;
    firstCounters_.emplace_back();
    std::string copies;
    for (context_ = 0; context_ < plan_.contexts.size(); ++context_) copies += copy() + "\n";
    return copies;
  }

 private:
  /// The counter that holds for the code about to be visited. Absent after a jump that some lanes may have taken.
  using Counter = std::optional<uint32_t>;

  std::string hit(uint32_t counter) const { return names_.expand(fmt::format("$hit({}u)", counter)); }
  std::string copyName(uint32_t context) const { return names_.expand(fmt::format("${}", context)); }

  uint32_t countAt(uint32_t offset) {
    edits_.insert(offset, hit(plan_.counterCount) + "; ");
    return plan_.counterCount++;
  }

  size_t addSite(Site site) {
    site.block = block_;
    site.context = context_;
    plan_.sites.push_back(site);
    return plan_.sites.size() - 1;
  }

  std::string copy() {
    const Decl& function = *plan_.contexts[context_].function;
    edits_ = names_.edits(function.range);
    edits_.replace(function.nameRange, copyName(context_));
    const auto strip = [&](std::span<const Attribute> attributes) {
      for (const Attribute& attribute : attributes) {
        if (attribute.name != "diagnostic") edits_.replace(attribute.range, "");
      }
    };
    strip(function.attributes);
    strip(function.returnAttributes);
    for (const Decl* parameter : function.children) strip(parameter->attributes);
    const Counter shared = firstCounters_[context_];
    plan_.contexts[context_].counter = shared ? *shared : countAt(function.body->start + 1);
    statements(*function.body, plan_.contexts[context_].counter);
    return edits_.apply(function.range);
  }

  Counter statements(const Stmt& block, Counter counter) {
    const Stmt* outer = std::exchange(block_, &block);
    for (const Stmt* child : block.children)
      counter = statement(*child, counter ? *counter : countAt(child->range.begin));
    block_ = outer;
    return counter;
  }

  /// A block with a counter of its own, which it returns.
  uint32_t branch(const Stmt& block) {
    const uint32_t counter = countAt(block.start + 1);
    statements(block, counter);
    return counter;
  }

  Counter statement(const Stmt& stmt, uint32_t counter) {
    if (stmt.kind == StmtKind::Block) return statements(stmt, counter);
    const size_t discardsBefore = discards_;
    const size_t site = addSite({.stmt = &stmt, .counter = counter});
    Counter taken;
    if (stmt.isLoop()) {
      taken = loop(stmt, counter);
    } else {
      expression(stmt.target, stmt, counter);
      taken = control(stmt, counter);
    }
    plan_.sites[site].taken = taken;
    return stmt.exits == kNext && discards_ == discardsBefore ? Counter(counter) : std::nullopt;
  }

  Counter control(const Stmt& stmt, uint32_t counter) {
    if (stmt.kind == StmtKind::BreakIf) edits_.insert(stmt.value->range.begin, " (");
    expression(valueOf(stmt), stmt, counter);
    if (stmt.kind == StmtKind::BreakIf) {
      edits_.insert(stmt.value->range.end, ") && " + hit(plan_.counterCount));
      return plan_.counterCount++;
    }
    if (stmt.kind == StmtKind::If) return conditional(stmt);
    if (stmt.kind == StmtKind::Discard) {
      edits_.replace(stmt.range, std::string(discardText_));
      ++discards_;
    }
    for (const Stmt* clause : stmt.children) {
      const size_t site = addSite({.stmt = clause, .counter = counter});
      const uint32_t taken = branch(*clause->body);
      plan_.sites[site].taken = taken;
    }
    return std::nullopt;
  }

  uint32_t conditional(const Stmt& stmt) {
    const uint32_t taken = branch(*stmt.body);
    if (stmt.next && stmt.next->kind == StmtKind::If) {
      statement(*stmt.next, countBefore(*stmt.next->value));
    } else if (stmt.next) {
      branch(*stmt.next);
    }
    return taken;
  }

  /// Counts the evaluations of a boolean where no statement can be put.
  uint32_t countBefore(const Expr& condition) {
    edits_.insert(condition.range.begin, fmt::format(" ({} && (", hit(plan_.counterCount)));
    edits_.insert(condition.range.end, "))");
    return plan_.counterCount++;
  }

  uint32_t loop(const Stmt& stmt, uint32_t counter) {
    if (stmt.initializer) statement(*stmt.initializer, counter);
    const Counter test = stmt.value ? Counter(countBefore(*stmt.value)) : std::nullopt;
    if (test) expression(stmt.value, stmt, *test);
    const uint32_t body = countAt(stmt.body->start + 1);
    addSite({.kind = SiteKind::LoopTest, .stmt = &stmt, .counter = test.value_or(body)});
    const Counter atEnd = statements(*stmt.body, body);
    if (!stmt.next) return body;
    if (stmt.kind == StmtKind::Loop) {
      branch(*stmt.next);
    } else if (atEnd == body) {
      statement(*stmt.next, body);
    } else {
      countUpdate(stmt);
    }
    return body;
  }

  /// Spells a for loop out as the `loop` that it stands for, which has room for a counter before the update.
  void countUpdate(const Stmt& stmt) {
    const uint32_t counter = plan_.counterCount++;
    statement(*stmt.next, counter);
    const std::string initializer = stmt.initializer ? edits_.apply(stmt.initializer->range) : "";
    const std::string test = stmt.value ? fmt::format("if !({}) {{ break; }} ", edits_.apply(stmt.value->range)) : "";
    const std::string update = edits_.apply(stmt.next->range);
    edits_.replace({stmt.start, stmt.body->range.begin}, fmt::format("{{ {}; loop {{ {}", initializer, test));
    edits_.insert(stmt.range.end, fmt::format(" continuing {{ {}; {}; }} }} }}", hit(counter), update));
  }

  void expression(const Expr* expr, const Stmt& stmt, uint32_t counter) {
    if (!expr || expr->phase != Phase::Runtime) return;
    expression(expr->left, stmt, counter);
    if (isShortCircuit(expr->op) && expr->right->phase == Phase::Runtime) {
      const uint32_t right = countBefore(*expr->right);
      addSite({.kind = SiteKind::RightOperand, .stmt = &stmt, .expr = expr, .counter = right, .reached = counter});
      counter = right;
    }
    expression(expr->right, stmt, counter);
    for (const Expr* arg : expr->args) expression(arg, stmt, counter);
    if (const Decl* callee = calleeOf(*expr)) {
      edits_.replace(module_.rangeOf(expr->name), copyName(contextOf(*callee, stmt, counter)));
      if ((callee->effects & kDiscards) != 0) ++discards_;
    }
  }

  uint32_t contextOf(const Decl& callee, const Stmt& stmt, uint32_t counter) {
    const auto fresh = static_cast<uint32_t>(plan_.contexts.size());
    const uint32_t context = plan_.mergedContexts ? merged_.try_emplace(&callee, fresh).first->second : fresh;
    if (context == fresh) {
      plan_.contexts.push_back({.function = &callee, .caller = context_, .calledFrom = &stmt});
      firstCounters_.push_back(calleesShareCounters_ ? Counter(counter) : std::nullopt);
    }
    return context;
  }

  const Module& module_;
  const GeneratedNames& names_;
  std::string_view discardText_;
  CountingPlan& plan_;
  SourceEdits edits_;
  uint32_t context_ = 0;
  const Stmt* block_ = nullptr;
  /// Rises at each place that may discard.
  size_t discards_ = 0;
  bool calleesShareCounters_ = false;
  /// By context: the caller's counter, where the function's first statements can use it.
  std::vector<Counter> firstCounters_;
  std::unordered_map<const Decl*, uint32_t> merged_;
};

}  // namespace

std::string copyWithCounters(const Module& module, const EntryPoint& entry, const GeneratedNames& names,
                             std::string_view discardText, CountingPlan& plan) {
  return CounterPlacer(module, names, discardText, plan).copyAll(entry);
}

}  // namespace framescope::wgsl
