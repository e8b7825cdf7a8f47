#include "shader/wgsl/profile/cut.hpp"

#include <set>
#include <unordered_set>

#include "shader/wgsl/generated_names.hpp"
#include "shader/wgsl/profile/flow.hpp"

namespace framescope::wgsl {
namespace {

/// Of a longer array, one element stands for all.
constexpr uint32_t kMaxElements = 16;
constexpr uint32_t kMaxStandInScalars = 256;

/// A variable or part of one, as WGSL text.
struct Place {
  std::string text;
  const Type* type;

  bool operator<(const Place& other) const { return text < other.text; }
};

/// What a statement and its callees read from and write to the code around it.
class Boundary {
 public:
  Boundary(const GeneratedNames& names, const Stmt& stmt) : names_(names), range_(stmt.range) {
    walk(&stmt, [&](const Stmt& inner) { add(inner); });
    // Beyond the statement itself only module-scope variables are shared.
    range_ = {0, UINT32_MAX};
    // Walking a callee may add more.
    for (size_t next = 0; next < callees_.size();) walk(callees_[next++]->body, [&](const Stmt& inner) { add(inner); });
  }

  std::set<Place> inputs;
  std::set<Place> outputs;
  bool writesMemory = false;
  bool discards = false;

 private:
  bool isOutside(const Decl& decl) const { return decl.global || !range_.contains(decl.range); }

  /// A chain of members and constant indices from a value or variable outside; nothing for any other expression.
  std::optional<Place> placeOf(const Expr& expr) const {
    if (expr.kind == ExprKind::Name) {
      const Decl& decl = *expr.decl;
      const bool isPointer = expr.type->is(TypeKind::Pointer);
      const AddressSpace space = isPointer ? expr.type->space : decl.space;
      if (expr.phase != Phase::Runtime || !isOutside(decl) || space > AddressSpace::Private || expr.type->isHandle())
        return {};
      if (isPointer) return Place{fmt::format("(*{})", decl.name), expr.type->element};
      return Place{names_.nameOf(decl), expr.type};
    }
    const bool isFixed = expr.kind == ExprKind::Member || (expr.kind == ExprKind::Index && expr.right->value);
    const bool isIndirection = expr.kind == ExprKind::Unary && (expr.op == Tok::Star || expr.op == Tok::And);
    std::optional<Place> base = isFixed || isIndirection ? placeOf(*expr.left) : std::nullopt;
    if (!base || isIndirection) return base;
    return Place{
        base->text + (expr.right ? fmt::format("[{}]", expr.right->value->integer) : fmt::format(".{}", expr.name)),
        expr.type};
  }

  void add(const Stmt& stmt) {
    discards = discards || stmt.kind == StmtKind::Discard;
    if (stmt.target) write(*stmt.target, stmt.target->space);
    if (stmt.target && (stmt.op != Tok::Assign || !placeOf(*stmt.target))) read(stmt.target);
    read(valueOf(stmt));
  }

  void write(const Expr& reference, AddressSpace space) {
    writesMemory = writesMemory || space > AddressSpace::Private;
    for (const Expr* part = &reference; part;) {
      const bool isSwizzle =
          part->kind == ExprKind::Member && part->left->type->is(TypeKind::Vector) && !part->type->isScalar();
      if (const std::optional<Place> place = placeOf(*part); place && !isSwizzle) {
        outputs.insert(*place);
        return;
      }
      const bool isInnerPointer = part->kind == ExprKind::Name && part->type->is(TypeKind::Pointer);
      part = isInnerPointer ? part->decl->initializer : part->left;
    }
  }

  void read(const Expr* expr) {
    if (!expr) return;
    if (const std::optional<Place> place = placeOf(*expr)) {
      inputs.insert(*place);
      return;
    }
    read(expr->left);
    read(expr->right);
    for (const Expr* arg : expr->args) {
      read(arg);
      if (calleeOf(*expr) && arg->type->is(TypeKind::Pointer) && arg->type->space <= AddressSpace::Private) {
        write(*arg, arg->type->space);
      }
    }
    if (expr->builtin && (expr->name.starts_with("atomic") || expr->name == "textureStore")) writesMemory = true;
    if (calleeOf(*expr) && seen_.insert(expr->decl).second) callees_.push_back(expr->decl);
  }

  const GeneratedNames& names_;
  Range range_;
  std::vector<const Decl*> callees_;
  std::unordered_set<const Decl*> seen_;
};

/// Writes the statements that take a statement's place, on one line.
class StandInWriter {
 public:
  StandInWriter(const Module& module, const GeneratedNames& names) : module_(module), names_(names) {}

  std::string text = "var $mixed = 0u; ";
  bool possible = true;

  void consume(const Place& place) {
    const Type* type = place.type;
    if (text.size() > kMaxText) possible = false;
    if (!possible) return;
    if (type->isScalar()) {
      text += fmt::format(fmt::runtime(type->isFloat() ? "$mixed ^= bitcast<u32>(f32({})); " : "$mixed ^= u32({}); "),
                          place.text);
    } else if (type->count > kMaxElements) {
      consume({place.text + "[$zero.x]", type->element});
    } else {
      for (uint32_t i = 0; i < type->count; ++i) consume({fmt::format("{}[{}]", place.text, i), type->element});
      for (const Member& member : type->members) consume({fmt::format("{}.{}", place.text, member.name), member.type});
    }
  }

  /// After this, `$zeros` holds four zeros that the compiler must compute from all that was consumed.
  void finishInputs() { text += "let $zeros = vec4u($mixed) & $zero; let $halves = bitcast<vec4f>($zeros) + 0.5; "; }

  void assign(const Place& place) {
    if (place.type->count > kMaxElements) return assign({place.text + "[$zeros.x]", place.type->element});
    text += fmt::format("{} = {}; ", place.text, valueOfType(place.type));
  }

  std::string valueOfType(const Type* type) {
    possible = possible && type->constructible && type->scalarCount <= kMaxStandInScalars;
    if (!possible) return "";
    if (type->isScalar()) {
      return fmt::format("{}({}[{}])", typeName(type), type->isFloat() ? "$halves" : "$zeros", component_++ % 4);
    }
    std::string parts;
    for (uint32_t i = 0; i < type->count; ++i) parts += valueOfType(type->element) + ", ";
    for (const Member& member : type->members) parts += valueOfType(member.type) + ", ";
    return fmt::format("{}({})", constructorOf(type), parts);
  }

 private:
  static constexpr size_t kMaxText = 100'000;

  std::string constructorOf(const Type* type) {
    if (type->is(TypeKind::Array)) return "array";
    if (!type->is(TypeKind::Struct)) return typeName(type);
    for (const Decl* decl : module_.declarations()) {
      if (decl->kind == DeclKind::Struct && decl->type == type) return names_.nameOf(*decl);
    }
    possible = false;
    return "";
  }

  const Module& module_;
  const GeneratedNames& names_;
  uint32_t component_ = 0;
};

std::string cutDeclarations(const EntryPoint& entry, const GeneratedNames& names, CutBindings bindings, bool sinks) {
  std::string text = fmt::format("\n@group(0) @binding({}) var<uniform> $zero: vec4u;\n", bindings.uniform);
  if (sinks) text += fmt::format("@group(0) @binding({}) var<storage, read_write> $sink: u32;\n", bindings.storage);
  return text + names.keepFunction(entry.bindings);
}

std::string lineBreaksOf(std::string_view text) {
  std::string breaks(LineIndex(text).lineCount() - 1, '\n');
  return breaks;
}

/// A stand-in for a table would cost what the copy does, so the table is read where it is.
CutShader withoutCopy(const Module& module, const EntryPoint& entry, const Decl& function, const Stmt& stmt,
                      CutBindings bindings) {
  const GeneratedNames names(module);
  SourceEdits edits = names.edits();
  const auto redirect = [&](const Expr& expr) {
    if (expr.kind == ExprKind::Name && expr.decl == stmt.decl)
      edits.replace(module.rangeOf(expr.name), names.expand("(*$table)"));
  };
  walk(static_cast<const Stmt*>(function.body), [&](const Stmt& inner) {
    walk(inner.target, redirect);
    walk(valueOf(inner), redirect);
  });
  const Range table = stmt.decl->initializer->range;
  const Range head{stmt.range.begin, table.begin};
  const std::string text = names.expand("$keep(); _ = &$zero; let $table = &") + lineBreaksOf(head.of(module.source()));
  edits.replace(head, text);
  std::string source = edits.apply() + names.expand(cutDeclarations(entry, names, bindings, false));
  const auto begin = static_cast<uint32_t>(source.find(text));
  return {std::move(source), false, {begin, static_cast<uint32_t>(begin + text.size())}};
}

}  // namespace

bool copiesTable(const Decl& function, const Stmt& stmt) {
  const Expr* table = stmt.decl ? stmt.decl->initializer : nullptr;
  return table && table->space > AddressSpace::Private && table->access == Access::Read &&
         table->type->scalarCount > kMaxElements && !mayChange(*stmt.decl, *function.body);
}

std::optional<CutShader> cutStatement(const Module& module, const EntryPoint& entry, const Decl& function,
                                      const Stmt& stmt, CutBindings bindings) {
  if (copiesTable(function, stmt)) return withoutCopy(module, entry, function, stmt, bindings);
  const GeneratedNames names(module);
  const Boundary boundary(names, stmt);
  const bool isBody = &stmt == function.body;
  const bool returns = isBody || stmt.kind == StmtKind::Return;
  if (!isBody && (boundary.discards || (stmt.exits != kNext && !returns))) return std::nullopt;
  if (stmt.decl && stmt.decl->kind != DeclKind::Let && stmt.decl->kind != DeclKind::Var) return std::nullopt;

  StandInWriter writer(module, names);
  for (const Place& input : boundary.inputs) {
    // As a whole body starts, private variables hold nothing that was computed.
    if (!isBody || !boundary.outputs.contains(input)) writer.consume(input);
  }
  writer.finishInputs();
  const bool sinks = boundary.writesMemory && !isBody;
  if (sinks) writer.text += "if $zeros.x != 0u { $sink = $mixed; } ";
  for (const Place& output : boundary.outputs) {
    if (!isBody) writer.assign(output);
  }
  if (stmt.decl) {
    const std::string value = writer.valueOfType(stmt.decl->type);
    writer.text += fmt::format("{} {} = {};", stmt.decl->kind == DeclKind::Let ? "let" : "var", stmt.decl->name, value);
  }
  if (returns) writer.text += fmt::format("return {};", function.typeExpr ? writer.valueOfType(function.type) : "");
  if (!writer.possible) return std::nullopt;

  SourceEdits edits = names.edits();
  const std::string text = names.expand(writer.text) + lineBreaksOf(stmt.range.of(module.source()));
  const std::string keep = names.expand("$keep(); ");
  edits.replace(stmt.range, isBody ? "{ " + keep + text + " }" : keep + text);
  std::string source = edits.apply() + names.expand(cutDeclarations(entry, names, bindings, sinks));
  const auto begin = static_cast<uint32_t>(source.find(keep));
  return CutShader{std::move(source), sinks, {begin, static_cast<uint32_t>(begin + keep.size() + text.size())}};
}

}  // namespace framescope::wgsl
