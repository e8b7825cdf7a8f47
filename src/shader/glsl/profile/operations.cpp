#include "shader/glsl/profile/operations.hpp"

#include <algorithm>

#include "shader/glsl/builtins.hpp"
#include "shader/words.hpp"

namespace framescope::glsl {
namespace {

/// The name in WGSL of a function that comes down to the same.
std::string_view nameInWgsl(const Expr& call) {
  const std::string_view name = call.name;
  if (name == "atan" && call.operands.size() == 2) return "atan2";
  if (name == "inversesqrt") return "inverseSqrt";
  if (name == "faceforward") return "faceForward";
  if (name == "textureSize") return "textureDimensions";
  if (name.starts_with("texelFetch")) return "textureLoad";
  if (name.find("pack") != std::string_view::npos) return "pack2x16float";
  if (hasWord("dFdx dFdy fwidth mod", name)) return "mix";
  if (hasWord("inverse outerProduct", name)) return "refract";
  const bool isOneStep = hasWord(
      "roundEven lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual not isnan isinf matrixCompMult",
      name);
  return isOneStep ? "abs" : name;
}

class WorkCounter {
 public:
  WorkCounter(const CountingPlan& plan, const BoundSampling& bound) : plan_(plan), bound_(bound) {}

  void add(const Expr& expr) {
    using enum Expr::Kind;
    if (expr.isConstant) return;
    if (expr.root()) return access(expr);
    for (const Expr* operand : expr.operands) {
      if (!plan_.operands.contains(operand)) add(*operand);
    }
    const double scalars = expr.type.scalars();
    if (expr.kind == Binary || (expr.kind == Assign && expr.name != "=")) arithmetic(expr);
    if (expr.kind == Unary || expr.kind == Step || expr.kind == Choice) mix()[Operation::Arithmetic] += scalars;
    if (expr.kind == Index && !expr.operands[1]->isConstant) mix()[Operation::IndexedLocal] += scalars;
    if (expr.kind == Construct && expr.operands.size() == 1 && expr.operands[0]->type.base != expr.type.base)
      mix()[Operation::Arithmetic] += expr.operands[0]->type.scalars();
    if (expr.callee) work.callees.push_back(expr.callee);
    if (expr.kind == Call && !expr.callee) builtin(expr);
  }

  OperationMix& mix() { return work.operations; }

  SiteWork work;

 private:
  void access(const Expr& place) {
    bool indexed = false;
    for (const Expr* part = &place; !part->variable; part = part->operands[0]) {
      if (part->kind != Expr::Kind::Index || part->operands[1]->isConstant) continue;
      add(*part->operands[1]);
      mix()[Operation::Arithmetic] += 2;
      indexed = true;
    }
    const double scalars = place.type.base == Type::Base::Sampler ? 0 : place.type.scalars();
    if (place.root()->storage == Storage::Uniform) {
      mix()[indexed ? Operation::StorageLoad : Operation::UniformLoad] += scalars;
    } else if (indexed) {
      // Unless indexed at run time, these live in registers.
      mix()[Operation::IndexedLocal] += scalars;
    }
  }

  void arithmetic(const Expr& expr) {
    const Type& left = expr.operands[0]->type;
    const Expr& right = *expr.operands[1];
    const double scalars = expr.type.scalars();
    if (expr.name[0] == '*' && (left.isMatrix() || right.type.isMatrix()) && left.scalars() > 1 &&
        right.type.scalars() > 1) {
      mix()[Operation::Arithmetic] += scalars * (2 * right.type.rows - 1);
    } else if (expr.name[0] != '/' && expr.name[0] != '%') {
      mix()[expr.name == "&&" || expr.name == "||" ? Operation::Branch : Operation::Arithmetic] += scalars;
    } else if (right.isConstant) {
      // Dividing by a constant is a multiplication, and for an integer some shifts.
      mix()[Operation::Arithmetic] += (left.base == Type::Base::Float ? 1 : 4) * scalars;
    } else {
      mix()[left.base == Type::Base::Float ? Operation::Divide : Operation::IntegerDivide] += scalars;
    }
  }

  Sampling samplingOf(const Expr& sampler) const {
    const Variable* variable = sampler.root();
    // Functions cannot call themselves, but one that nothing reaches may.
    for (int hops = 0; variable && variable->passed && hops < 16; ++hops) variable = variable->passed->root();
    const auto found = variable ? bound_.find(variable->name) : bound_.end();
    return found == bound_.end() ? Sampling{} : found->second;
  }

  void builtin(const Expr& call) {
    if (readsTexture(call)) work.fetches.push_back(&call);
    if (readsTexture(call) && !call.name.starts_with("texelFetch")) {
      Sampling sampling = samplingOf(*call.operands[0]);
      const bool namesLevel = call.name.find("Lod") != std::string::npos && call.operands.size() > 2;
      const std::string_view level =
          namesLevel && call.operands[2]->kind == Expr::Kind::Literal ? std::string_view(call.operands[2]->name) : "";
      if (level.ends_with('.') || level.ends_with(".0")) sampling.blendsMips = false;
      return addSampling(sampling, call.operands[0]->type.sampler.ends_with("Shadow"), mix());
    }
    uint32_t components = 1;
    for (const Expr* operand : call.operands) components = std::max(components, operand->type.scalars());
    addLowering(nameInWgsl(call), components, mix());
    if (call.name == "mod" && !call.operands.back()->isConstant) mix()[Operation::Divide] += components;
  }

  const CountingPlan& plan_;
  const BoundSampling& bound_;
};

}  // namespace

SiteWork workOf(const Site& site, const CountingPlan& plan, const BoundSampling& bound) {
  WorkCounter counter(plan, bound);
  for (const Expr* expr : site.expressions) counter.add(*expr);
  const Stmt& stmt = *site.stmt;
  const bool decides =
      site.kind == Site::Kind::Statement && (stmt.kind == Stmt::Kind::If || stmt.kind == Stmt::Kind::Switch);
  if (decides && !stmt.value->isConstant) counter.mix()[Operation::Branch] += 1;
  // The test, and the jump back.
  if (site.kind == Site::Kind::LoopTest) counter.mix()[Operation::Branch] += 2;
  return std::move(counter.work);
}

std::set<const Stmt*> deadStatements(const Module& module) {
  std::set<const Stmt*> dead;
  std::map<const Variable*, std::vector<std::pair<const Stmt*, Variables>>> writers;
  std::vector<const Variable*> needed;
  module.forEachStatement([&](const Stmt& stmt) {
    Effects effects;
    for (const Expr* expr : stmt.expressions()) addEffects(expr, effects);
    for (const auto& [variable, initialiser] : stmt.declared) effects.writes.insert(variable);
    const bool onlyWrites = stmt.kind == Stmt::Kind::Declaration || stmt.kind == Stmt::Kind::Expression;
    const auto leaves = [](const Variable* each) { return each->storage == Storage::Output || each->isWrittenBack; };
    if (!onlyWrites || effects.discards || std::ranges::any_of(effects.writes, leaves)) {
      needed.insert(needed.end(), effects.reads.begin(), effects.reads.end());
      return;
    }
    dead.insert(&stmt);
    for (const Variable* variable : effects.writes) writers[variable].emplace_back(&stmt, effects.reads);
  });
  while (!needed.empty()) {
    const auto entry = writers.extract(needed.back());
    needed.pop_back();
    if (!entry) continue;
    for (const auto& [stmt, reads] : entry.mapped()) {
      if (dead.erase(stmt) > 0) needed.insert(needed.end(), reads.begin(), reads.end());
    }
  }
  return dead;
}

}  // namespace framescope::glsl
