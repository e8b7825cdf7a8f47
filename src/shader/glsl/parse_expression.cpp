#include <algorithm>

#include "shader/glsl/builtins.hpp"
#include "shader/glsl/operators.hpp"
#include "shader/glsl/parser.hpp"

namespace framescope::glsl {
namespace {

Type typeOfNumber(std::string_view text) {
  const bool isHex = text.starts_with("0x") || text.starts_with("0X");
  if (!isHex && text.find_first_of(".eE") != std::string_view::npos) return {Type::Base::Float};
  return {text.ends_with('u') || text.ends_with('U') ? Type::Base::Uint : Type::Base::Int};
}

Type typeOfBinary(std::string_view op, const Type& left, const Type& right) {
  if (hasWord("|| ^^ && == != < > <= >=", op)) return {Type::Base::Bool};
  if (op == "<<" || op == ">>" || right.scalars() == 1) return left;
  if (op != "*" || left.scalars() == 1 || (!left.isMatrix() && !right.isMatrix())) return right;
  return left.isMatrix() ? Type{left.base, left.rows, right.columns} : Type{left.base, right.columns};
}

}  // namespace

Expr& Parser::make(Expr::Kind kind, uint32_t begin, Type result, std::string text, std::vector<const Expr*> operands) {
  constexpr uint32_t kMostOperatorDepth = 500;
  Expr& expr =
      module_.expressions_.emplace_back(Expr{kind, since(begin), result, std::move(text), std::move(operands)});
  expr.isConstant = std::ranges::all_of(expr.operands, &Expr::isConstant);
  for (const Expr* operand : expr.operands) expr.depth = std::max(expr.depth, operand->depth + 1);
  if (expr.depth > kMostOperatorDepth) fail(expr.range, "nested more than {} levels deep", kMostOperatorDepth);
  return expr;
}

const Expr* Parser::expression() {
  const uint32_t begin = start();
  const Expr* left = assignment();
  while (accept(",")) {
    const Expr* right = assignment();
    left = &make(Expr::Kind::Comma, begin, right->type, ",", {left, right});
  }
  return left;
}

const Expr* Parser::assignment() {
  const DepthGuard guard(depth_, kMostDepth, here());
  const uint32_t begin = start();
  const Expr* left = binary(1);
  if (accept("?")) {
    const Expr* chosen = expression();
    expect(":");
    const Expr* other = assignment();
    return &make(Expr::Kind::Choice, begin, chosen->type, "?", {left, chosen, other});
  }
  if (!hasWord("= += -= *= /= %= &= |= ^= <<= >>=", peek().text)) return left;
  if (!left->root()) fail(here(), "only a variable can be assigned to");
  const std::string& op = take().text;
  const Expr* right = assignment();
  return &make(Expr::Kind::Assign, begin, left->type, op, {left, right});
}

const Expr* Parser::binary(int least) {
  const uint32_t begin = start();
  const Expr* left = unary();
  while (peek().kind == Token::Kind::Symbol && precedenceOf(peek().text) >= least) {
    const std::string& op = take().text;
    const Expr* right = binary(precedenceOf(op) + 1);
    left = &make(Expr::Kind::Binary, begin, typeOfBinary(op, left->type, right->type), op, {left, right});
  }
  return left;
}

const Expr* Parser::unary() {
  const uint32_t begin = start();
  if (hasWord("+ - ! ~ ++ --", peek().text)) {
    const DepthGuard guard(depth_, kMostDepth, here());
    const std::string& op = take().text;
    const Expr* operand = unary();
    return &make(op.size() == 2 ? Expr::Kind::Step : Expr::Kind::Unary, begin, operand->type, op, {operand});
  }
  for (const Expr* expr = primary();;) {
    if (accept(".")) {
      expr = member(begin, expr);
    } else if (accept("[")) {
      const Expr* index = expression();
      expect("]");
      expr = &make(Expr::Kind::Index, begin, expr->type.element(), "", {expr, index});
    } else if (peek().is("++") || peek().is("--")) {
      const std::string& op = take().text;
      expr = &make(Expr::Kind::Step, begin, expr->type, op, {expr});
    } else {
      return expr;
    }
  }
}

const Expr* Parser::member(uint32_t begin, const Expr* base) {
  const Range place = here();
  const std::string& wanted = name();
  if (base->type.isArray && wanted == "length") {
    arguments();
    return &make(Expr::Kind::Literal, begin, {Type::Base::Int}, wanted, {});
  }
  if (const Struct* layout = base->type.layout) {
    const auto found = std::ranges::find(layout->members, wanted, &std::pair<std::string, Type>::first);
    if (found == layout->members.end()) fail(place, "{} has no member {}", layout->name, wanted);
    return &make(Expr::Kind::Member, begin, found->second, wanted, {base});
  }
  if (!base->type.isNumeric() || wanted.size() > 4 || wanted.find_first_not_of("xyzwrgbastpq") != std::string::npos)
    fail(place, "{} has no member {}", base->type.name(), wanted);
  return &make(Expr::Kind::Member, begin, {base->type.base, static_cast<uint8_t>(wanted.size())}, wanted, {base});
}

std::vector<const Expr*> Parser::arguments() {
  std::vector<const Expr*> given;
  expect("(");
  if (peek().is("void") && peek(1).is(")")) take();
  while (!accept(")")) {
    if (!given.empty()) expect(",");
    given.push_back(assignment());
  }
  return given;
}

const Expr* Parser::call(uint32_t begin, const std::string& called) {
  const std::vector<const Expr*> given = arguments();
  std::string signature = called;
  for (const Expr* argument : given) signature += " " + argument->type.name() + (argument->type.isArray ? "[]" : "");
  const auto own = functions_.find(signature);
  const std::optional<Type> result = own == functions_.end() ? builtinResult(called, given) : own->second->result;
  if (!result) fail(since(begin), "there is no function {}, or none for these arguments", called);
  Expr& expr = make(Expr::Kind::Call, begin, *result, called, given);
  if (own == functions_.end()) return &expr;
  expr.callee = own->second;
  expr.isConstant = false;
  for (size_t index = 0; index < given.size(); ++index) {
    const Expr*& passed = own->second->parameters[index]->passed;
    if (!passed) passed = given[index];
  }
  return &expr;
}

const Expr* Parser::variableNamed(uint32_t begin, const std::string& wanted) {
  const Variable* variable = find(wanted).variable;
  if (std::optional<Variable> builtin = variable ? std::nullopt : builtinVariable(wanted)) {
    variable = &declare(std::move(*builtin));
    scopes_[0][wanted] = {variable};
  }
  if (!variable) fail(since(begin), "{} is not declared", wanted);
  Expr& expr = make(Expr::Kind::Name, begin, variable->type, wanted, {});
  expr.variable = variable;
  expr.isConstant = variable->isConstant;
  if (wanted.starts_with("gl_")) module_.builtinUses_.push_back(&expr);
  return &expr;
}

const Expr* Parser::primary() {
  const uint32_t begin = start();
  if (accept("(")) {
    const Expr* inner = expression();
    expect(")");
    return inner;
  }
  const bool isOwnFunction = module_.version() == 100 && peek().text.starts_with('u');
  if (typeNamed(peek()) && (!isOwnFunction || find(peek().text).layout)) {
    const Type made = type();
    return &make(Expr::Kind::Construct, begin, made, "", arguments());
  }
  if (peek().kind == Token::Kind::Symbol) fail(here(), "expected a value, not '{}'", peek().text);
  const Token& token = take();
  if (token.kind == Token::Kind::Number)
    return &make(Expr::Kind::Literal, begin, typeOfNumber(token.text), token.text, {});
  if (token.is("true") || token.is("false"))
    return &make(Expr::Kind::Literal, begin, {Type::Base::Bool}, token.text, {});
  return peek().is("(") ? call(begin, token.text) : variableNamed(begin, token.text);
}

}  // namespace framescope::glsl
