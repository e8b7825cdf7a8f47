#include "shader/wgsl/profile/loop_guard.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "shader/wgsl/generated_names.hpp"
#include "shader/wgsl/profile/flow.hpp"

namespace framescope::wgsl {
namespace {

constexpr uint32_t kLowestRung = 16;
constexpr uint32_t kHighestRung = 1U << 28;

constexpr std::string_view kLoopReport = R"(
@group(0) @binding({}) var<storage, read_write> $rungs: array<atomic<u32>>;
fn $tell(word: u32, rounds: u32) {{ atomicMax(&$rungs[word], rounds); }}
)";

bool isFixedValue(const Expr* expr) { return expr && expr->phase != Phase::Runtime; }

bool namesVariable(const Expr* expr, const Decl& variable) {
  return expr && expr->kind == ExprKind::Name && expr->decl == &variable;
}

/// Whether anything but the loop's own test can end it. A `break` of an inner loop or switch does not show in `exits`.
bool leavesEarly(const Stmt& loop) {
  bool discards = false;
  walk(static_cast<const Stmt*>(loop.body), [&](const Stmt& stmt) { discards |= stmt.kind == StmtKind::Discard; });
  return discards || (loop.body->exits & (kBreaks | kReturns)) != 0;
}

/// A `for` whose start, test and step are fixed before the shader runs.
bool runsFixedRounds(const Stmt& loop) {
  if (loop.kind != StmtKind::For || !loop.initializer || !loop.initializer->decl || !loop.value || !loop.next)
    return false;
  const Decl& counter = *loop.initializer->decl;
  const Expr& test = *loop.value;
  const bool fixedStart = !counter.initializer || isFixedValue(counter.initializer);
  const bool fixedTest =
      test.kind == ExprKind::Binary && ((namesVariable(test.left, counter) && isFixedValue(test.right)) ||
                                        (namesVariable(test.right, counter) && isFixedValue(test.left)));
  const bool fixedStep =
      namesVariable(loop.next->target, counter) && (!loop.next->value || isFixedValue(loop.next->value));
  return fixedStart && fixedTest && fixedStep && !mayChange(counter, *loop.body) && !leavesEarly(loop);
}

bool runs(const EntryPoint& entry, const Decl& function) { return std::ranges::count(entry.uses, &function) > 0; }

/// The statements at the start of a loop's body, with the marks' offsets counted from their own start.
std::string guardText(const GeneratedNames& names, size_t loop, uint32_t limit, const LoopWatch& watch,
                      std::vector<LoopMark>& marks) {
  const std::string rounds = names.expand(fmt::format("$rounds{}", loop));
  const std::string tell =
      watch.binding ? names.expand(fmt::format("$tell({}u, {}); ", watch.firstWord + loop, rounds)) : "";
  std::string text = rounds + "++; ";
  const auto mark = [&](uint32_t passed) { marks.push_back({loop, passed, static_cast<uint32_t>(text.size())}); };
  if (watch.binding) {
    // The powers of four from 16 on.
    text += fmt::format("if ({0} & ({0} - 1u)) == 0u && ({0} & 0x15555550u) != 0u {{ {1}}} ", rounds, tell);
  } else if (watch.marksRungs) {
    text += fmt::format("if ({0} & ({0} - 1u)) == 0u {{ ", rounds);
    for (uint32_t rung = kLowestRung; rung <= kHighestRung; rung *= 4) {
      text += fmt::format("if {} == {}u {{ ", rounds, rung);
      mark(rung);
      text += fmt::format("_ = {}; }} ", rounds);
    }
    text += "} ";
  }
  text += fmt::format("if {} >= {}u {{ {}", rounds, limit, tell);
  mark(limit);
  return text + "break; }";
}

}  // namespace

std::vector<Loop> loopsOf(const Module& module) {
  std::vector<Loop> loops;
  for (const Decl* decl : module.declarations()) {
    walk(static_cast<const Stmt*>(decl->body), [&](const Stmt& stmt) {
      if (stmt.isLoop()) loops.push_back({decl, &stmt, !runsFixedRounds(stmt)});
    });
  }
  std::ranges::sort(loops, {}, [](const Loop& loop) { return loop.stmt->start; });
  return loops;
}

LoopLimits limitsForOpenLoops(const Module& module, const EntryPoint& entry, uint32_t limit) {
  LoopLimits limits;
  for (const Loop& loop : loopsOf(module)) limits.push_back(loop.open && runs(entry, *loop.function) ? limit : 0);
  if (std::ranges::count(limits, limit) == 0) limits.clear();
  return limits;
}

uint32_t limitAbove(uint32_t rung) { return 8 * std::clamp(rung, kLowestRung / 2, kHighestRung); }

GuardedShader guardLoops(const Module& module, std::span<const uint32_t> limits, const LoopWatch& watch) {
  if (limits.empty()) return {std::string(module.source())};
  const GeneratedNames names(module);
  const std::vector<Loop> loops = loopsOf(module);
  SourceEdits edits = names.edits();
  std::string declarations = watch.binding ? names.expand(fmt::format(kLoopReport, *watch.binding)) : "";
  std::vector<std::pair<std::string, std::vector<LoopMark>>> guards;
  for (size_t index = 0; index < std::min(loops.size(), limits.size()); ++index) {
    if (limits[index] == 0) continue;
    const Decl& function = *loops[index].function;
    const Stmt& loop = *loops[index].stmt;
    // A variable of the function is as uniform as the loop is, which a private one would not be.
    edits.insert(function.body->start + 1, names.expand(fmt::format(" var $rounds{} = 0u; ", index)));
    auto& [text, marks] = guards.emplace_back();
    text = guardText(names, index, limits[index], watch, marks);
    edits.insert(loop.body->start + 1, " " + text + " ");
    if ((loop.exits & kNext) != 0 || !function.typeExpr) continue;
    // Only a `return` left this loop, so the function needed none after it.
    const std::string result = names.expand(fmt::format("$Result{}", index));
    declarations += fmt::format("\nalias {} = {};", result, names.text(function.typeExpr->range));
    edits.insert(function.body->range.end - 1, fmt::format(" return {}(); ", result));
  }
  GuardedShader shader{edits.apply() + declarations};
  size_t found = 0;
  for (const auto& [text, marks] : guards) {
    const auto begin = static_cast<uint32_t>(found = shader.source.find(text, found));
    shader.guards.push_back({begin, static_cast<uint32_t>(begin + text.size())});
    for (const LoopMark& mark : marks) shader.marks.push_back({mark.loop, mark.rounds, begin + mark.offset});
  }
  return shader;
}

GuardedCut guardCut(const Module& module, const Stmt& stmt, const CutShader& cut, std::span<const uint32_t> limits) {
  if (limits.empty()) return {cut};
  const std::vector<Loop> loops = loopsOf(module);
  LoopLimits left;
  for (size_t index = 0; index < loops.size(); ++index) {
    if (!stmt.range.contains(loops[index].stmt->range)) left.push_back(limits[index]);
  }
  const Module without(cut.source);
  if (!without.valid()) throw inputError("it cannot be taken out:\n{}", without.errorText("the rest"));
  GuardedShader guarded = guardLoops(without, left);
  const std::string_view standIn = cut.standIn.of(cut.source);
  const auto begin = static_cast<uint32_t>(guarded.source.find(standIn));
  return {{std::move(guarded.source), cut.usesStorage, {begin, static_cast<uint32_t>(begin + standIn.size())}},
          std::move(guarded.guards),
          std::move(guarded.marks)};
}

bool branchesOnData(const Module& module, const EntryPoint& entry) {
  bool branches = !limitsForOpenLoops(module, entry, 1).empty();
  for (const Decl* decl : entry.uses) {
    walk(static_cast<const Stmt*>(decl->body), [&](const Stmt& stmt) {
      branches |= (stmt.kind == StmtKind::If || stmt.kind == StmtKind::Switch) && !isFixedValue(stmt.value);
      walk(valueOf(stmt), [&](const Expr& expr) { branches |= isShortCircuit(expr.op) && !isFixedValue(expr.left); });
    });
  }
  return branches;
}

}  // namespace framescope::wgsl
