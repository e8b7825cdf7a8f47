#include "shader/wgsl/profile/half_resolution.hpp"

#include <set>

#include "shader/edits.hpp"
#include "shader/wgsl/profile/flow.hpp"

namespace framescope::wgsl {
namespace {

/// What a value is made of, constants aside. `Pixels` is the x and y of `Position`, or grows in step with them.
enum class Makeup { Constants, Uniforms, Position, Pixels, Other };

Makeup joined(Makeup a, Makeup b) {
  if (a == Makeup::Constants || b == Makeup::Constants) return a == Makeup::Constants ? b : a;
  return a == b ? a : Makeup::Other;
}

bool isArithmetic(const Expr& expr) {
  return expr.kind == ExprKind::Binary && expr.op >= Tok::Plus && expr.op <= Tok::Slash;
}

/// A conversion, a vector's constructor, or `floor`.
bool keepsScale(const Expr& expr) {
  return expr.kind == ExprKind::Call && expr.type->isScalarOrVector() && !calleeOf(expr) &&
         (!expr.builtin || expr.name == "floor");
}

class PixelFinder {
 public:
  PixelFinder(const EntryPoint& entry, const IoVariable& position) : flow_(entry), position_(position) {}

  /// The expressions to double.
  std::set<const Expr*> found;

  void search(const Expr* expr) {
    if (!expr || (expr->builtin && expr->name == "textureLoad")) return;
    // A uniform that is added is an offset, and no size.
    if (isArithmetic(*expr) && expr->op != Tok::Plus) {
      if (makeupOf(*expr->right) == Makeup::Uniforms) collect(*expr->left);
      if (makeupOf(*expr->left) == Makeup::Uniforms) collect(*expr->right);
    }
    search(expr->left);
    search(expr->right);
    for (const Expr* arg : expr->args) search(arg);
  }

 private:
  void collect(const Expr& expr) {
    if (makeupOf(expr) == Makeup::Pixels) {
      found.insert(&expr);
    } else if (isArithmetic(expr)) {
      if (makeupOf(*expr.right) <= Makeup::Uniforms) collect(*expr.left);
      if (makeupOf(*expr.left) <= Makeup::Uniforms) collect(*expr.right);
    } else if (keepsScale(expr)) {
      for (const Expr* arg : expr.args) collect(*arg);
    }
  }

  /// A value that depends on itself is Other, as is one at the end of a very long chain.
  Makeup makeupOf(const Expr& expr) {
    constexpr int kMostDepth = 1000;
    if (expr.phase != Phase::Runtime) return expr.phase == Phase::Const ? Makeup::Constants : Makeup::Uniforms;
    if (!known_.try_emplace(&expr, Makeup::Other).second || depth_ == kMostDepth) return known_[&expr];
    ++depth_;
    const Makeup makeup = expr.kind == ExprKind::Name ? ofVariable(*expr.decl) : ofParts(expr);
    --depth_;
    return known_[&expr] = makeup;
  }

  Makeup ofVariable(const Decl& decl) {
    if (decl.space == AddressSpace::Uniform || decl.space == AddressSpace::Immediate) return Makeup::Uniforms;
    if (&decl == position_.parameter && decl.type == position_.type) return Makeup::Position;
    std::optional<Makeup> makeup;
    for (const Expr* source : flow_.sourcesOf(decl)) {
      if (source->kind == ExprKind::Name && source->decl == &decl) continue;
      // A variable that is given two values may be a counter or a sum.
      if (makeup && decl.kind == DeclKind::Var) return Makeup::Other;
      makeup = !makeup || makeup == makeupOf(*source) ? makeupOf(*source) : Makeup::Other;
    }
    return makeup.value_or(Makeup::Other);
  }

  Makeup ofParts(const Expr& expr) {
    if (expr.kind == ExprKind::Member) {
      const Type* whole = expr.left->type;
      if (whole == position_.parameter->type && whole->is(TypeKind::Struct) && expr.name == position_.name)
        return Makeup::Position;
      const Makeup base = makeupOf(*expr.left);
      if (base != Makeup::Position) return base;
      return expr.name.find_first_not_of("xyrg") == std::string_view::npos ? Makeup::Pixels : Makeup::Other;
    }
    Makeup makeup = Makeup::Constants;
    for (const Expr* arg : expr.args) makeup = joined(makeup, makeupOf(*arg));
    if (expr.left) makeup = joined(makeup, makeupOf(*expr.left));
    if (expr.right) makeup = joined(makeup, makeupOf(*expr.right));
    if (makeup == Makeup::Pixels && (keepsScale(expr) || isLinear(expr))) return makeup;
    return makeup == Makeup::Uniforms && !calleeOf(expr) ? makeup : Makeup::Other;
  }

  bool isLinear(const Expr& expr) {
    return isArithmetic(expr) && (expr.op <= Tok::Minus || makeupOf(*expr.right) == Makeup::Constants ||
                                  (expr.op == Tok::Star && makeupOf(*expr.left) == Makeup::Constants));
  }

  Flow flow_;
  const IoVariable& position_;
  std::unordered_map<const Expr*, Makeup> known_;
  int depth_ = 0;
};

}  // namespace

std::optional<std::string> forHalfResolution(const Module& module, const EntryPoint& entry) {
  const IoVariable* position = entry.input("position");
  if (!position) return std::nullopt;
  PixelFinder finder(entry, *position);
  for (const Decl* decl : entry.uses) walk(decl->body, [&](const Stmt& stmt) { finder.search(valueOf(stmt)); });
  if (finder.found.empty()) return std::nullopt;
  SourceEdits edits(module.source());
  for (const Expr* pixels : finder.found) {
    edits.insert(pixels->range.begin, " ((");
    edits.insert(pixels->range.end, ") * 2)");
  }
  return edits.apply();
}

}  // namespace framescope::wgsl
