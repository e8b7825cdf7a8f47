#include "shader/wgsl/profile/operations.hpp"

#include <cmath>
#include <unordered_map>

#include "shader/wgsl/predeclared.hpp"
#include "shader/wgsl/profile/flow.hpp"

namespace framescope::wgsl {
namespace {

void addBuiltin(const Expr& call, OperationMix& mix) {
  double components = 1;
  for (const Expr* arg : call.args) components = std::max<double>(components, arg->type->scalarCount);
  addLowering(call.name, components, mix);
  if (call.name.starts_with("atomic")) mix[Operation::Atomic] += 1;
  if (call.name.starts_with("dpd") || call.name.starts_with("fwidth")) mix[Operation::Arithmetic] += 3 * components;
  if (call.builtin->extension == "subgroups") mix[Operation::CrossLane] += components;
}

void addSample(const Expr& call, Sampling sampling, OperationMix& mix) {
  const bool gathers = call.name.starts_with("textureGather");
  const bool compares = call.name.find("Compare") != std::string_view::npos;
  const size_t levelArgument = call.args[0]->type->texture.arrayed ? 4 : 3;
  const Scalar* level = call.name == "textureSampleLevel" ? call.args[levelArgument]->value : nullptr;
  const bool isWholeLevel = level && level->real == std::floor(level->real);
  const bool blends = sampling.blendsMips && !gathers && !isWholeLevel && call.name != "textureSampleCompareLevel";
  addSampling({sampling.nearest && !gathers, blends, sampling.srgb}, compares, mix);
}

class OperationCounter {
 public:
  explicit OperationCounter(const SamplingOf& samplingOf) : samplingOf_(samplingOf) {}

  OperationMix mix;

  void value(const Expr* expr) {
    if (!expr || expr->phase != Phase::Runtime) return;
    if (expr->space != AddressSpace::None) return access(*expr, false);
    if (expr->kind == ExprKind::Unary && expr->op == Tok::And) {
      address(*expr->left);
      return;
    }
    value(expr->left);
    if (!isShortCircuit(expr->op)) value(expr->right);
    for (const Expr* arg : expr->args) value(arg);
    own(*expr);
  }

  void access(const Expr& reference, bool stores) {
    const bool indexed = address(reference);
    const double scalars = reference.type->scalarCount;
    if (reference.space == AddressSpace::Workgroup) {
      mix[Operation::WorkgroupAccess] += scalars;
    } else if (reference.space <= AddressSpace::Private) {
      // Unless indexed at run time, these live in registers.
      mix[Operation::IndexedLocal] += indexed ? scalars : 0;
    } else if (stores) {
      mix[Operation::StorageStore] += scalars;
    } else {
      mix[indexed || reference.access != Access::Read ? Operation::StorageLoad : Operation::UniformLoad] += scalars;
    }
  }

  void arithmetic(Tok op, const Type* left, const Expr* right, const Type* result) {
    const double scalars = result->scalarCount;
    const bool hasMatrix = right && (left->is(TypeKind::Matrix) || right->type->is(TypeKind::Matrix));
    if (op == Tok::Star && hasMatrix && !left->isScalar() && !right->type->isScalar()) {
      mix[Operation::Arithmetic] += scalars * (2 * left->count - 1);
    } else if (op != Tok::Slash && op != Tok::Percent) {
      mix[isShortCircuit(op) ? Operation::Branch : Operation::Arithmetic] += scalars;
    } else if (result->leaf()->isInteger()) {
      // Dividing by a constant is a multiplication and shifts.
      right->phase == Phase::Runtime ? mix[Operation::IntegerDivide] += scalars
                                     : mix[Operation::Arithmetic] += 4 * scalars;
    } else {
      mix[right->phase == Phase::Runtime ? Operation::Divide : Operation::Arithmetic] += scalars;
      if (op == Tok::Percent) mix[Operation::Arithmetic] += 3 * scalars;
    }
  }

 private:
  /// Counts the work of finding a reference's place. Returns whether an index is known only at run time.
  bool address(const Expr& reference) {
    if (reference.kind == ExprKind::Name) return false;
    const Expr& base = *reference.left;
    bool indexed = false;
    if (base.space != AddressSpace::None) {
      indexed = address(base);
    } else {
      value(&base);
    }
    if (!reference.right || reference.right->phase != Phase::Runtime) return indexed;
    value(reference.right);
    mix[Operation::Arithmetic] += 2;
    return true;
  }

  void own(const Expr& expr) {
    const double scalars = expr.type->scalarCount;
    if (expr.kind == ExprKind::Binary) arithmetic(expr.op, expr.left->type, expr.right, expr.type);
    if (expr.kind == ExprKind::Unary) mix[Operation::Arithmetic] += scalars;
    if (expr.kind == ExprKind::Index && expr.right->phase == Phase::Runtime) mix[Operation::IndexedLocal] += scalars;
    if (expr.builtin && (expr.name.starts_with("textureSample") || expr.name.starts_with("textureGather"))) {
      return addSample(expr, samplingOf_ ? samplingOf_(expr) : Sampling{}, mix);
    }
    if (expr.builtin) return addBuiltin(expr, mix);
    const bool converts = expr.args.size() == 1 && !calleeOf(expr) && expr.args[0]->type->leaf() != expr.type->leaf();
    if (converts && expr.type->kind <= TypeKind::Matrix) mix[Operation::Arithmetic] += scalars;
  }

  const SamplingOf& samplingOf_;
};

}  // namespace

OperationMix operationsOf(const Site& site, const SamplingOf& samplingOf) {
  const Stmt& stmt = *site.stmt;
  OperationCounter counter(samplingOf);
  if (site.kind == SiteKind::RightOperand) {
    counter.value(site.expr->right);
  } else if (stmt.isLoop() == (site.kind == SiteKind::LoopTest)) {
    counter.value(valueOf(stmt));
    if (stmt.target) counter.access(*stmt.target, true);
    if (stmt.target && stmt.op != Tok::Assign) {
      counter.access(*stmt.target, false);
      counter.arithmetic(stmt.op, stmt.target->type, stmt.value, stmt.target->type);
    }
    const bool decides = stmt.kind == StmtKind::If || stmt.kind == StmtKind::Switch || stmt.kind == StmtKind::BreakIf;
    if (decides && stmt.value->phase == Phase::Runtime) counter.mix[Operation::Branch] += 1;
    // The test, and the jump back.
    if (stmt.isLoop()) counter.mix[Operation::Branch] += 2;
  }
  return counter.mix;
}

}  // namespace framescope::wgsl
