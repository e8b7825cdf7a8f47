#include "native/isa/source_lines.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <numbers>
#include <set>

namespace framescope::native {
namespace {

using wgsl::Expr;
using wgsl::ExprKind;

/// All that a built-in function may turn into, under any driver. Listing too much only loses matches.
std::vector<Telltale> telltalesOf(const Expr& call) {
  using enum Telltale;
  static const std::map<std::string_view, std::vector<Telltale>> kByName{
      {"sin", {Sine}},
      {"cos", {Cosine}},
      {"tan", {Sine, Cosine}},
      {"exp", {Exponential, Root}},
      {"exp2", {Exponential, Root}},
      {"log", {Logarithm}},
      {"log2", {Logarithm}},
      {"pow", {Exponential, Logarithm, Root}},
      {"sinh", {Exponential}},
      {"cosh", {Exponential}},
      {"tanh", {Exponential}},
      {"asinh", {Logarithm, Root}},
      {"acosh", {Logarithm, Root}},
      {"atanh", {Logarithm}},
      {"asin", {Root}},
      {"acos", {Root}},
      {"sqrt", {Root}},
      {"inverseSqrt", {Root}},
      {"length", {Root}},
      {"distance", {Root}},
      {"normalize", {Root}},
      {"refract", {Root}},
      {"textureSample", {Sample, SampleGradient}},
      {"textureSampleBias", {Sample, SampleBias, SampleGradient}},
      {"textureSampleLevel", {SampleLevel}},
      {"textureSampleGrad", {SampleGradient, SampleLevel, Logarithm, Root}},
      {"textureSampleCompare", {SampleCompare, Gather}},
      {"textureSampleCompareLevel", {SampleCompare, Gather}},
      {"textureSampleBaseClampToEdge", {SampleLevel}},
      {"textureGather", {Gather}},
      {"textureGatherCompare", {Gather}},
      {"textureLoad", {TexelLoad}},
      {"textureStore", {TexelStore}}};
  if (call.name.starts_with("atomic")) return {BufferAtomic, BufferLoad, BufferStore};
  const auto found = kByName.find(call.name);
  if (found == kByName.end()) return {};
  std::vector<Telltale> telltales = found->second;
  const wgsl::Type* first = call.args.empty() ? nullptr : call.args[0]->type;
  if (first && first->is(wgsl::TypeKind::Texture) && first->texture.kind == wgsl::TextureKind::External) {
    // Its colours are converted in the shader.
    telltales.insert(telltales.end(), {Exponential, Logarithm, Root});
  }
  return telltales;
}

uint32_t magnitudeBits(double value) { return std::bit_cast<uint32_t>(static_cast<float>(std::abs(value))); }

/// False for round numbers, and for those that compilers bring along themselves.
bool isDistinctive(uint32_t bits) {
  using namespace std::numbers;
  const double value = std::bit_cast<float>(bits);
  const auto near = [&](double known) {
    const double octaves = std::log2(value / known);
    return std::abs(octaves - std::round(octaves)) < 1e-5;
  };
  if ((bits & 0xfff) == 0 || !std::isnormal(std::bit_cast<float>(bits))) return false;
  return std::ranges::none_of(std::array{1.0, pi, inv_pi, ln2, log2e, pi / 180, 180 / pi}, near);
}

/// What each line of an entry point, and of the functions that it calls, may give rise to.
class LineEvidence {
 public:
  LineEvidence(const wgsl::Module& module, const wgsl::EntryPoint& entry) : index_(module.source()) {
    for (const wgsl::Decl* declaration : entry.uses) {
      if (declaration->kind != wgsl::DeclKind::Const) addUnplacedConstants(declaration->initializer);
      wgsl::walk(static_cast<const wgsl::Stmt*>(declaration->body), [&](const wgsl::Stmt& statement) {
        addStatement(statement);
        if (statement.kind == wgsl::StmtKind::Return && declaration == entry.function) {
          byTelltale_[Telltale::Output].insert(index_.lineOf(statement.start));
        }
      });
    }
  }

  std::set<uint32_t> linesFor(const Instruction& instruction) const {
    if (instruction.telltale) {
      const auto found = byTelltale_.find(*instruction.telltale);
      return found == byTelltale_.end() ? std::set<uint32_t>() : found->second;
    }
    std::set<uint32_t> lines;
    for (const uint32_t literal : instruction.literals) {
      const auto found = byConstant_.find(literal & 0x7fffffff);
      if (found != byConstant_.end()) lines.insert(found->second.begin(), found->second.end());
    }
    return lines.contains(kAnywhere) ? std::set<uint32_t>() : lines;
  }

 private:
  /// Stands for the line of a constant that is stored or passed on, and so is used who knows where.
  static constexpr uint32_t kAnywhere = 0;

  void addStatement(const wgsl::Stmt& statement) {
    if (statement.decl && statement.decl->kind == wgsl::DeclKind::Const) return;
    // The line profile counts a statement on its first line.
    const uint32_t line = index_.lineOf(statement.start);
    if (statement.target && statement.target->space == wgsl::AddressSpace::Storage) {
      byTelltale_[Telltale::BufferStore].insert(line);
    }
    addExpression(statement.target, line, false);
    addExpression(valueOf(statement), line, statement.target && statement.op != wgsl::Tok::Assign);
  }

  /// `isOperand` if this line itself computes with the value.
  void addExpression(const Expr* expr, uint32_t line, bool isOperand) {
    if (!expr) return;
    if (expr->value) return addConstant(*expr, isOperand ? line : kAnywhere);
    if (expr->space == wgsl::AddressSpace::Storage || expr->space == wgsl::AddressSpace::Uniform) {
      byTelltale_[Telltale::BufferLoad].insert(line);
    }
    if (expr->kind == ExprKind::Call && !expr->decl) {
      for (const Telltale telltale : telltalesOf(*expr)) byTelltale_[telltale].insert(line);
    }
    const bool computes = expr->kind == ExprKind::Binary;
    addExpression(expr->left, line, computes);
    addExpression(expr->right, line, computes);
    const bool bounds = !expr->decl && startsWithAny(expr->name, {"min", "max", "clamp", "dot", "mix", "fma", "step"});
    for (const Expr* argument : expr->args) addExpression(argument, line, bounds);
  }

  void addUnplacedConstants(const Expr* initializer) {
    wgsl::walk(initializer, [&](const Expr& expr) {
      if (expr.value) addConstant(expr, kAnywhere);
    });
  }

  void addConstant(const Expr& expr, uint32_t line) {
    for (const wgsl::Scalar& scalar : std::span(expr.value, expr.type->scalarCount)) {
      // A division becomes a multiplication.
      for (const uint32_t bits : {magnitudeBits(scalar.real), magnitudeBits(1 / static_cast<float>(scalar.real))}) {
        if (isDistinctive(bits)) byConstant_[bits].insert(line);
      }
    }
  }

  shader::LineIndex index_;
  std::map<Telltale, std::set<uint32_t>> byTelltale_;
  std::map<uint32_t, std::set<uint32_t>> byConstant_;
};

}  // namespace

void tieToLines(std::vector<Instruction>& code, const wgsl::Module& module, const wgsl::EntryPoint& entry) {
  const LineEvidence evidence(module, entry);
  for (Instruction& instruction : code) {
    const std::set<uint32_t> lines = evidence.linesFor(instruction);
    instruction.lines.assign(lines.begin(), lines.end());
  }
}

}  // namespace framescope::native
