#include "shader/outline/program.hpp"

#include <algorithm>

namespace framescope::shader::outline {
namespace {

bool startsWithAny(std::string_view name, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return name.starts_with(start); });
}

void addWrite(const Expr& target, Effects& effects) {
  const Variable* root = target.root();
  if (root) effects.writes.insert(root);
  effects.acts |= !root || root->isPointer || root->storage == Variable::Storage::Memory;
}

void addBuiltin(const std::string& name, Effects& effects) {
  const auto has = [&](std::string_view part) { return name.find(part) != std::string::npos; };
  const bool reads = startsWithAny(name, {"texture", "texel"}) && !has("Size") && !has("Dimensions") && !has("Num");
  const bool givesLevel = has("Level") || has("Lod") || has("Grad") || has("Load") || has("Fetch") || has("Gather");
  effects.samples |= reads;
  effects.takesDerivatives |= (reads && !givesLevel) || startsWithAny(name, {"dpd", "dFd", "fwidth"});
  effects.acts |= has("Barrier") || startsWithAny(name, {"atomic", "textureStore", "subgroup", "quad", "workgroup"});
}

void addEffects(const Expr* whole, Effects& effects) {
  walk(whole, [&](const Expr& expr) {
    if (expr.variable) effects.reads.insert(expr.variable);
    for (const Expr* target : expr.targets) addWrite(*target, effects);
    if (expr.kind == Expr::Kind::Builtin) addBuiltin(expr.name, effects);
    if (!expr.callee) return;
    const Effects& inner = expr.callee->effects;
    effects.reads.insert(inner.reads.begin(), inner.reads.end());
    effects.writes.insert(inner.writes.begin(), inner.writes.end());
    effects.acts |= inner.acts;
    effects.takesDerivatives |= inner.takesDerivatives;
    effects.samples |= inner.samples;
  });
}

/// Of the little arithmetic that loops' bounds have.
std::optional<double> constantOf(const Expr& expr, int depth = 0) {
  constexpr int kDeepest = 16;
  if (expr.value || depth > kDeepest || expr.type.rows != 1) return expr.value;
  const auto operand = [&](size_t index) { return constantOf(*expr.operands[index], depth + 1); };
  if (expr.variable) return expr.variable->isFixed() ? constantOf(*expr.variable->initial, depth + 1) : std::nullopt;
  if (expr.kind == Expr::Kind::Construct && expr.operands.size() == 1) return operand(0);
  if (expr.is(Expr::Kind::Unary, "-") && operand(0)) return -operand(0).value_or(0);
  if (expr.kind != Expr::Kind::Binary || expr.name.size() != 1) return std::nullopt;
  const std::optional<double> left = operand(0), right = left ? operand(1) : std::nullopt;
  if (!left || !right) return std::nullopt;
  if (expr.name == "+" || expr.name == "-") return *left + (expr.name == "+" ? *right : -*right);
  return expr.name == "*" ? std::optional(*left * *right) : std::nullopt;
}

bool readsOnlyUniforms(const Expr& expr, std::set<const Variable*>& seen, bool& anyUniform) {
  const Effects effects = effectsOf(expr);
  return effects.isPure() && !effects.takesDerivatives && std::ranges::all_of(effects.reads, [&](const Variable* each) {
           using enum Variable::Storage;
           anyUniform |= each->storage == Uniform || each->storage == Handle;
           if (each->storage == Uniform || each->storage == Handle || each->storage == Constant) return true;
           return each->isFixed() && (!seen.insert(each).second || readsOnlyUniforms(*each->initial, seen, anyUniform));
         });
}

}  // namespace

const Variable* Expr::root() const {
  const bool isPart = kind == Kind::Member || kind == Kind::Index || is(Kind::Unary, "*") || is(Kind::Unary, "&");
  return isPart ? operands[0]->root() : variable;
}

std::vector<const Expr*> Stmt::expressions() const {
  std::vector<const Expr*> all{target, value};
  for (const Variable* variable : declared) all.push_back(variable->initial);
  std::erase(all, nullptr);
  return all;
}

std::vector<const Stmt*> Stmt::parts() const {
  std::vector<const Stmt*> all = children;
  all.insert(all.end(), {start, body, step, otherwise});
  std::erase(all, nullptr);
  return all;
}

Effects effectsOf(const Expr& expr) {
  Effects effects;
  addEffects(&expr, effects);
  return effects;
}

Effects effectsOf(const Stmt& stmt) {
  Effects effects;
  walk(&stmt, [&](const Stmt& each) {
    for (const Expr* expr : each.expressions()) addEffects(expr, effects);
    if (each.target) addWrite(*each.target, effects);
    effects.writes.insert(each.declared.begin(), each.declared.end());
    effects.acts |= each.kind == Stmt::Kind::Discard;
    effects.jumps |= each.kind == Stmt::Kind::Jump || each.kind == Stmt::Kind::Return;
  });
  return effects;
}

bool isUniform(const Expr& expr) {
  std::set<const Variable*> seen;
  bool anyUniform = false;
  return readsOnlyUniforms(expr, seen, anyUniform);
}

bool hangsOnUniforms(const Expr& expr) {
  std::set<const Variable*> seen;
  bool anyUniform = false;
  return readsOnlyUniforms(expr, seen, anyUniform) && anyUniform;
}

void Program::finish() {
  // All of them are this program's own.
  const auto edited = [](const Variable* variable) { return const_cast<Variable*>(variable); };
  for (Function* function : functions) {
    walkExpressions(function->body, [&](const Expr& expr) {
      if (expr.variable) ++edited(expr.variable)->reads;
      for (const Expr* target : expr.targets) {
        if (target->root()) ++edited(target->root())->writes;
      }
    });
    walk(function->body, [&](const Stmt& stmt) {
      if (!stmt.target || !stmt.target->root()) return;
      ++edited(stmt.target->root())->writes;
      --edited(stmt.target->root())->reads;
    });
    function->effects = effectsOf(*function->body);
    for (auto* set : {&function->effects.reads, &function->effects.writes})
      std::erase_if(*set, [](const Variable* variable) { return !variable->isGlobal; });
  }
  for (Expr& expr : ownExpressions) expr.value = constantOf(expr);
}

}  // namespace framescope::shader::outline
