#include "shader/glsl/profile/loop_guard.hpp"

#include <algorithm>

namespace framescope::glsl {
namespace {

/// Whether it is made of constants, uniforms and `counter` alone.
bool isFixed(const Expr* expr, const Variable* counter) {
  bool fixed = expr != nullptr;
  walk(expr, [&](const Expr& each) {
    const Variable* variable = each.variable;
    const bool varies =
        variable && variable != counter && !variable->isConstant && variable->storage != Storage::Uniform;
    fixed = fixed && !varies && !each.callee && each.type.base != Type::Base::Sampler;
  });
  return fixed;
}

bool isOpenLoop(const Stmt& stmt) {
  if (!stmt.isLoop()) return false;
  if (!stmt.start || stmt.start->declared.size() != 1) return true;
  const auto [counter, first] = stmt.start->declared[0];
  return !isFixed(first, nullptr) || !isFixed(stmt.value, counter) || !isFixed(stmt.step, counter) ||
         effectsOf(*stmt.body).writes.contains(counter);
}

bool isChosen(const Stmt& stmt, Loops which) { return which == Loops::All ? stmt.isLoop() : isOpenLoop(stmt); }

/// Gives the names of the count and of the line.
std::vector<std::string> addGuards(ShaderEditor& editor, const Module& module, Loops which, uint32_t limit) {
  const std::string rounds = editor.addFloat("rounds"), line = editor.addFloat("line");
  std::vector<const Stmt*> bodies;
  module.forEachStatement([&](const Stmt& stmt) {
    if (!isChosen(stmt, which)) return;
    editor.open(*stmt.body,
                fmt::format("{0} if ({1} >= {2}.0) {{ if ({3} == 0.0) {3} = {4}.0; break; }} {1} += 1.0;",
                            editor.leaveIfDiscarded(), rounds, limit, line, module.lineOf(stmt.range.begin)));
    bodies.push_back(stmt.body);
  });
  for (const Stmt* body : bodies) editor.close(*body);
  return {rounds, line};
}

}  // namespace

bool hasLoops(const Module& module, Loops which) {
  bool found = false;
  module.forEachStatement([&](const Stmt& stmt) { found = found || isChosen(stmt, which); });
  return found;
}

std::string guardLoops(const Module& module, Loops which, uint32_t limit) {
  ShaderEditor editor(module);
  addGuards(editor, module, which, limit);
  return editor.finish();
}

Readout watchLoops(const Module& module, Loops which, uint32_t limit) {
  ShaderEditor editor(module);
  editor.surviveDiscards();
  return editor.finishAsReadout(addGuards(editor, module, which, limit), 1);
}

bool branchesOnData(const Module& module) {
  bool branches = false;
  module.forEachStatement([&](const Stmt& stmt) {
    const bool decides = stmt.kind == Stmt::Kind::If || stmt.kind == Stmt::Kind::Switch;
    branches = branches || isOpenLoop(stmt) || (decides && !isFixed(stmt.value, nullptr));
  });
  return branches;
}

}  // namespace framescope::glsl
