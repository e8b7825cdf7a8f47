#include "shader/wgsl/outline.hpp"

#include <algorithm>

namespace framescope::wgsl {
namespace {

outline::Type outlineType(const Type* type) {
  using Kind = outline::Type::Scalar;
  if (!type || type->is(TypeKind::Void)) return {};
  if (type->is(TypeKind::Pointer)) return outlineType(type->element);
  outline::Type result{.name = typeName(type), .isArray = type->is(TypeKind::Array)};
  if (result.isArray) {
    result.length = type->count;
    result.members.push_back(outlineType(type->element));
  }
  for (const Member& member : type->members) {
    result.members.push_back(outlineType(member.type));
    result.memberNames.emplace_back(member.name);
  }
  if (type->kind > TypeKind::Matrix) return result;
  constexpr Kind kScalars[] = {Kind::Int, Kind::Int, Kind::Uint, Kind::Float, Kind::Float, Kind::Half, Kind::Bool};
  result.scalar = kScalars[static_cast<size_t>(type->leaf()->kind)];
  result.rows = type->is(TypeKind::Matrix) ? type->element->count : type->width();
  result.columns = type->is(TypeKind::Matrix) ? type->count : 1;
  return result;
}

outline::Variable::Storage storageOf(const Decl& decl) {
  using enum outline::Variable::Storage;
  if (decl.kind == DeclKind::Const || decl.kind == DeclKind::Override) return Constant;
  if (decl.kind == DeclKind::Parameter) return Parameter;
  if (!decl.global) return Local;
  if (decl.space == AddressSpace::Private) return Private;
  if (decl.space == AddressSpace::Handle) return decl.type->access == Access::Read ? Handle : Memory;
  return decl.space == AddressSpace::Workgroup || decl.access == Access::ReadWrite ? Memory : Uniform;
}

class Outliner {
 public:
  Outliner(const Module& module, outline::Program& program) : module_(module), program_(program) {}

  const outline::Function* function(const Decl& decl, bool isEntry = false) {
    if (const auto known = functions_.find(&decl); known != functions_.end()) return known->second;
    outline::Function& made = program_.ownFunctions.emplace_back();
    made = {std::string(decl.name), decl.range, outlineType(decl.type)};
    for (const Decl* parameter : decl.children) {
      outline::Variable* own = variable(*parameter);
      if (isEntry) own->storage = outline::Variable::Storage::Input;
      made.parameters.push_back(own);
    }
    made.body = statement(decl.body);
    program_.functions.push_back(&made);
    return functions_[&decl] = &made;
  }

 private:
  outline::Variable* variable(const Decl& decl) {
    if (const auto known = variables_.find(&decl); known != variables_.end()) return known->second;
    outline::Variable& made = program_.ownVariables.emplace_back();
    made = {std::string(decl.name), outlineType(decl.type), storageOf(decl), decl.global,
            decl.type->is(TypeKind::Pointer)};
    made.declaration = decl.range;
    // A pipeline may give an override another value.
    if (decl.kind != DeclKind::Override) made.initial = expression(decl.initializer);
    return variables_[&decl] = &made;
  }

  static outline::Expr::Kind kindOf(const Expr& expr) {
    using enum outline::Expr::Kind;
    if (expr.kind == ExprKind::Call) return calleeOf(expr) ? Call : expr.builtin ? Builtin : Construct;
    constexpr outline::Expr::Kind kKinds[] = {Literal, Name, Call, Unary, Binary, Index, Member};
    return kKinds[static_cast<size_t>(expr.kind)];
  }

  const outline::Expr* expression(const Expr* expr) {
    if (!expr) return nullptr;
    outline::Expr& made = program_.ownExpressions.emplace_back();
    made = {kindOf(*expr), expr->range, outlineType(expr->type), std::string(expr->name)};
    for (const Expr* operand : {expr->left, expr->right}) {
      if (operand) made.operands.push_back(expression(operand));
    }
    for (const Expr* argument : expr->args) {
      made.operands.push_back(expression(argument));
      if (calleeOf(*expr) && argument->type->is(TypeKind::Pointer) && argument->kind == ExprKind::Name)
        made.targets.push_back(made.operands.back());
    }
    if (made.is(outline::Expr::Kind::Unary, "&") && expr->type->access != Access::Read) made.targets = made.operands;
    if (expr->kind == ExprKind::Name && expr->decl) made.variable = variable(*expr->decl);
    if (const Decl* callee = calleeOf(*expr)) made.callee = function(*callee);
    if (expr->value && expr->type->isScalar()) made.value = expr->value->real;
    return &made;
  }

  std::string operatorOf(const Stmt& stmt) const {
    if (stmt.kind == StmtKind::Increment) return stmt.op == Tok::Plus ? "++" : "--";
    constexpr const char* kCompound[] = {"+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="};
    return stmt.op == Tok::Assign ? "=" : kCompound[static_cast<size_t>(stmt.op) - static_cast<size_t>(Tok::Plus)];
  }

  const outline::Stmt* statement(const Stmt* stmt) {
    if (!stmt) return nullptr;
    using enum outline::Stmt::Kind;
    constexpr outline::Stmt::Kind kKinds[] = {Block, Declare, Assign, Assign, Evaluate, Return, Discard, Jump,
                                              Jump,  Jump,    If,     Switch, Label,    Loop,   Loop,    Loop};
    outline::Stmt& made = program_.ownStatements.emplace_back();
    made = {kKinds[static_cast<size_t>(stmt->kind)], stmt->range};
    if (stmt->decl && stmt->decl->kind != DeclKind::Assertion) made.declared.push_back(variable(*stmt->decl));
    made.target = expression(stmt->target);
    if (made.kind == Assign && !made.target) made.kind = Evaluate;
    if (made.kind == Assign) made.op = operatorOf(*stmt);
    made.value = expression(stmt->value);
    made.start = statement(stmt->initializer);
    made.body = statement(stmt->body);
    (stmt->kind == StmtKind::For ? made.step : made.otherwise) = statement(stmt->next);
    for (const Stmt* child : stmt->children) made.children.push_back(statement(child));
    if (made.kind == Block && module_.source()[stmt->start] == '{') made.inside = stmt->start + 1;
    return &made;
  }

  const Module& module_;
  outline::Program& program_;
  std::map<const Decl*, outline::Variable*> variables_;
  std::map<const Decl*, const outline::Function*> functions_;
};

std::optional<outline::Program::Varyings> varyingsOf(const EntryPoint& entry) {
  const std::span<Decl*> parameters = entry.function->children;
  const Decl* layout = parameters.empty() ? nullptr : parameters[0]->typeExpr->decl;
  if (entry.stage != Stage::Fragment || !layout || layout->kind != DeclKind::Struct) return std::nullopt;
  outline::Program::Varyings varyings{layout->children.back()->range.end};
  for (const IoVariable& input : entry.inputs) {
    if (input.location) varyings.nextLocation = std::max(varyings.nextLocation, *input.location + 1);
    if (!input.location) varyings.builtins.emplace(input.name);
  }
  return varyings;
}

std::optional<outline::Program::Workgroup> freeWorkgroupOf(const EntryPoint& entry) {
  const Attribute* size = entry.function->attribute("workgroup_size");
  const auto isGlobalId = [](const IoVariable& input) { return input.builtin == "global_invocation_id"; };
  if (!size || !std::ranges::all_of(entry.inputs, isGlobalId) || (entry.function->effects & kNeedsCompute) ||
      std::ranges::count(entry.uses, AddressSpace::Workgroup, &Decl::space) > 0)
    return std::nullopt;
  outline::Program::Workgroup group{{size->args.front()->range.begin, size->args.back()->range.end}};
  for (size_t axis = 0; axis < size->args.size(); ++axis) {
    if (!size->args[axis]->value) return std::nullopt;
    group.size.at(axis) = static_cast<uint32_t>(size->args[axis]->value->integer);
  }
  return group;
}

}  // namespace

std::shared_ptr<const outline::Program> outlineOf(const Module& module, const EntryPoint& entry) {
  auto program = std::make_shared<outline::Program>();
  program->stage = entry.stage;
  program->source = program->text = module.source();
  Outliner(module, *program).function(*entry.function, true);
  program->varyings = varyingsOf(entry);
  program->freeWorkgroup = freeWorkgroupOf(entry);
  for (const Binding& binding : entry.bindings) program->bindings.emplace(binding.variable->name);
  program->finish();
  return program;
}

}  // namespace framescope::wgsl
