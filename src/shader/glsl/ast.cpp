#include "shader/glsl/ast.hpp"

#include <algorithm>
#include <map>

#include "shader/words.hpp"

namespace framescope::glsl {
namespace {

using Base = Type::Base;

bool jumpsPast(const Stmt& stmt, bool breaksOut, bool continuesOut) {
  using enum Stmt::Kind;
  if (stmt.kind == Return || (stmt.kind == Break && breaksOut) || (stmt.kind == Continue && continuesOut)) return true;
  return std::ranges::any_of(stmt.parts(), [&](const Stmt* part) {
    return jumpsPast(*part, breaksOut && !stmt.isLoop() && stmt.kind != Switch, continuesOut && !stmt.isLoop());
  });
}

}  // namespace

Type Type::element() const {
  Type part = *this;
  if (isArray) {
    part.isArray = false;
  } else {
    (isMatrix() ? part.columns : part.rows) = 1;
  }
  return part;
}

std::string Type::name() const {
  if (base == Base::Sampler) return std::string(sampler);
  if (layout) return layout->name;
  if (isMatrix()) return rows == columns ? fmt::format("mat{}", rows) : fmt::format("mat{}x{}", columns, rows);
  constexpr const char *kScalars[] = {"void", "bool", "int", "uint", "float"}, *kLetters[] = {"", "b", "i", "u", ""};
  const auto index = std::min<size_t>(static_cast<size_t>(base), 4);
  return rows == 1 ? kScalars[index] : fmt::format("{}vec{}", kLetters[index], rows);
}

std::optional<Type> Type::named(std::string_view name) {
  static const auto kTypes = [] {
    std::map<std::string, Type, std::less<>> types{{"void", {}}};
    for (uint8_t height = 1; height <= 4; ++height) {
      for (const Base each : {Base::Bool, Base::Int, Base::Uint, Base::Float})
        types[Type{each, height}.name()] = {each, height};
      for (uint8_t width = 2; width <= 4 && height > 1; ++width) {
        const Type matrix{Base::Float, height, width};
        types[matrix.name()] = types[fmt::format("mat{}x{}", width, height)] = matrix;
      }
    }
    constexpr std::string_view kSamplers =
        "sampler2D sampler3D samplerCube sampler2DArray sampler2DShadow samplerCubeShadow sampler2DArrayShadow "
        "isampler2D isampler3D isamplerCube isampler2DArray usampler2D usampler3D usamplerCube usampler2DArray";
    forEachWord(kSamplers,
                [&](std::string_view each) { types[std::string(each)] = {.base = Base::Sampler, .sampler = each}; });
    return types;
  }();
  const auto found = kTypes.find(name);
  return found == kTypes.end() ? std::nullopt : std::optional(found->second);
}

const Variable* Expr::root() const {
  return kind == Kind::Member || kind == Kind::Index ? operands[0]->root() : variable;
}

std::vector<const Stmt*> Stmt::parts() const {
  std::vector<const Stmt*> all = children;
  for (const Stmt* part : {start, body, otherwise}) {
    if (part) all.push_back(part);
  }
  return all;
}

std::vector<const Expr*> Stmt::expressions() const {
  std::vector<const Expr*> all{value, step};
  for (const auto& [variable, initialiser] : declared) all.push_back(initialiser);
  std::erase(all, nullptr);
  return all;
}

std::vector<const Expr*> targetsOf(const Expr& expr) {
  if (expr.kind == Expr::Kind::Assign || expr.kind == Expr::Kind::Step) return {expr.operands[0]};
  if (expr.kind != Expr::Kind::Call) return {};
  if (!expr.callee) return expr.name == "modf" ? std::vector{expr.operands.back()} : std::vector<const Expr*>{};
  std::vector<const Expr*> targets;
  for (size_t index = 0; index < expr.operands.size(); ++index) {
    if (expr.callee->parameters[index]->isWrittenBack) targets.push_back(expr.operands[index]);
  }
  return targets;
}

void addEffects(const Expr* expr, Effects& effects) {
  if (!expr) return;
  if (expr->variable) effects.reads.insert(expr->variable);
  for (const Expr* target : targetsOf(*expr)) {
    if (const Variable* root = target->root()) effects.writes.insert(root);
  }
  if (expr->callee) {
    const Effects& callees = expr->callee->effects;
    effects.reads.insert(callees.reads.begin(), callees.reads.end());
    effects.writes.insert(callees.writes.begin(), callees.writes.end());
    effects.discards = effects.discards || callees.discards;
  }
  const bool replaces = expr->kind == Expr::Kind::Assign && expr->name == "=" && expr->operands[0]->variable;
  for (size_t index = replaces ? 1 : 0; index < expr->operands.size(); ++index)
    addEffects(expr->operands[index], effects);
}

Effects effectsOf(const Stmt& stmt) {
  Effects effects;
  walk(&stmt, [&](const Stmt& each) {
    effects.discards = effects.discards || each.kind == Stmt::Kind::Discard;
    for (const Expr* expr : each.expressions()) addEffects(expr, effects);
    for (const auto& [variable, initialiser] : each.declared) {
      if (initialiser) effects.writes.insert(variable);
    }
  });
  return effects;
}

bool jumpsOut(const Stmt& stmt) { return jumpsPast(stmt, true, true); }

}  // namespace framescope::glsl
