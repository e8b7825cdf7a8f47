#include "shader/glsl/outline.hpp"

#include <cstdlib>

namespace framescope::glsl {
namespace {

outline::Type outlineType(const Type& type) {
  using Kind = outline::Type::Scalar;
  if (type.isArray) return {.members = {outlineType(type.element())}, .isArray = true};
  outline::Type result{.rows = type.rows, .columns = type.columns, .name = type.name()};
  constexpr Kind kScalars[] = {Kind::None, Kind::Bool, Kind::Int, Kind::Uint, Kind::Float, Kind::None, Kind::None};
  result.scalar = kScalars[static_cast<size_t>(type.base)];
  if (!type.layout) return result;
  for (const auto& [name, member] : type.layout->members) {
    result.members.push_back(outlineType(member));
    result.memberNames.push_back(name);
  }
  return result;
}

class Outliner {
 public:
  Outliner(const Module& module, outline::Program& program) : text_(module.text()), program_(program) {
    for (const Stmt* global : module.globals()) {
      for (const auto& [declared, initial] : global->declared)
        declare(*declared, initial, global->range)->isGlobal = true;
    }
    for (const Function* each : module.functions()) function(*each);
  }

 private:
  void function(const Function& function) {
    outline::Function& made = program_.ownFunctions.emplace_back();
    // Its result's type, with any precision, stands between the declaration before and its name.
    const size_t before = text_.find_last_of(";}", function.names.back().begin);
    const auto begin = static_cast<uint32_t>(before == std::string::npos ? 1 : before + 2);
    made = {function.name, {begin, function.body->range.end}, outlineType(function.result)};
    for (const Variable* parameter : function.parameters) made.parameters.push_back(variable(*parameter));
    functions_[&function] = &made;
    made.body = statement(function.body);
    program_.functions.push_back(&made);
  }

  outline::Variable* variable(const Variable& own) {
    if (const auto known = variables_.find(&own); known != variables_.end()) return known->second;
    using enum outline::Variable::Storage;
    constexpr outline::Variable::Storage kStorages[] = {Local, Parameter, Private, Uniform, Input, Output};
    outline::Variable& made = program_.ownVariables.emplace_back();
    made = {own.name, outlineType(own.type), kStorages[static_cast<size_t>(own.storage)],
            own.storage > Storage::Parameter};
    if (own.isConstant && own.storage != Storage::Parameter) made.storage = Constant;
    if (own.type.base == Type::Base::Sampler && made.isGlobal) made.storage = Handle;
    return variables_[&own] = &made;
  }

  outline::Variable* declare(const Variable& own, const Expr* initial, Range range) {
    outline::Variable* made = variable(own);
    made->initial = expression(initial);
    made->declaration = range;
    return made;
  }

  /// Tokens have one blank between them.
  Range withParentheses(Range range, Range within) const {
    while (range.begin >= within.begin + 2 && range.end + 2 <= within.end && text_[range.begin - 2] == '(' &&
           text_[range.end + 1] == ')')
      range = {range.begin - 2, range.end + 2};
    return range;
  }

  outline::Expr* expression(const Expr* expr) {
    if (!expr) return nullptr;
    using enum outline::Expr::Kind;
    constexpr outline::Expr::Kind kKinds[] = {Literal, Name,  Member, Index, Unary,   Other,
                                              Binary,  Other, Other,  Other, Builtin, Construct};
    outline::Expr& made = program_.ownExpressions.emplace_back();
    made = {expr->callee ? Call : kKinds[static_cast<size_t>(expr->kind)], expr->range, outlineType(expr->type),
            expr->name};
    const std::vector<const Expr*> targets = targetsOf(*expr);
    for (const Expr* operand : expr->operands) {
      outline::Expr* own = expression(operand);
      if (made.kind == Binary) own->range = withParentheses(own->range, made.range);
      made.operands.push_back(own);
      if (std::ranges::count(targets, operand) > 0) made.targets.push_back(own);
    }
    if (expr->variable) made.variable = variable(*expr->variable);
    if (expr->callee) made.callee = functions_.at(expr->callee);
    if (made.kind == Literal && expr->type.base != Type::Base::Bool)
      made.value = std::strtod(expr->name.c_str(), nullptr);
    return &made;
  }

  outline::Stmt& evaluation(const Expr* expr, Range range) {
    outline::Stmt& made = program_.ownStatements.emplace_back(outline::Stmt{outline::Stmt::Kind::Evaluate, range});
    if (!expr || (expr->kind != Expr::Kind::Assign && expr->kind != Expr::Kind::Step)) {
      made.value = expression(expr);
      return made;
    }
    made.kind = outline::Stmt::Kind::Assign;
    made.op = expr->name;
    made.target = expression(expr->operands[0]);
    if (expr->operands.size() > 1) made.value = expression(expr->operands[1]);
    return made;
  }

  const outline::Stmt* statement(const Stmt* stmt) {
    if (!stmt) return nullptr;
    if (stmt->kind == Stmt::Kind::Expression) return &evaluation(stmt->value, stmt->range);
    using enum outline::Stmt::Kind;
    constexpr outline::Stmt::Kind kKinds[] = {Block,  Declare, Evaluate, If,   Loop, Loop,   Loop,
                                              Switch, Label,   Return,   Jump, Jump, Discard};
    outline::Stmt& made = program_.ownStatements.emplace_back();
    made = {kKinds[static_cast<size_t>(stmt->kind)], stmt->range};
    for (const auto& [declared, initial] : stmt->declared)
      made.declared.push_back(declare(*declared, initial, stmt->range));
    made.start = statement(stmt->start);
    made.value = expression(stmt->value);
    if (stmt->step) made.step = &evaluation(stmt->step, stmt->step->range);
    made.body = statement(stmt->body);
    made.otherwise = statement(stmt->otherwise);
    for (const Stmt* child : stmt->children) made.children.push_back(statement(child));
    if (made.kind == Block && text_[made.range.begin] == '{') made.inside = made.range.begin + 1;
    return &made;
  }

  const std::string& text_;
  outline::Program& program_;
  std::map<const Variable*, outline::Variable*> variables_;
  std::map<const Function*, const outline::Function*> functions_;
};

}  // namespace

std::shared_ptr<const outline::Program> outlineOf(const Module& module) {
  auto program = std::make_shared<outline::Program>();
  program->language = outline::Program::Language::Glsl;
  program->version = module.version();
  program->stage = module.stage();
  program->source = module.source();
  program->text = module.text();
  program->written = [&module](Range range) { return module.writtenAt(range); };
  const Outliner outliner(module, *program);
  program->finish();
  return program;
}

}  // namespace framescope::glsl
