#include <charconv>
#include <cstdlib>

#include "shader/wgsl/constant.hpp"
#include "shader/wgsl/parser.hpp"

namespace framescope::wgsl {
namespace {

/// 0 for a token that is no binary operator.
int precedenceOf(Tok op) {
  if (op == Tok::Star || op == Tok::Slash || op == Tok::Percent) return 6;
  if (op == Tok::Plus || op == Tok::Minus) return 5;
  if (isShift(op)) return 4;
  if (isComparison(op)) return 3;
  if (isBitwise(op)) return 2;
  return isShortCircuit(op) ? 1 : 0;
}

/// WGSL asks for parentheses wherever C's precedence is easy to forget.
void checkMixing(const Expr& outer, const Expr& inner) {
  if (inner.kind != ExprKind::Binary || inner.parenthesised) return;
  bool allowed = true;
  if (isShift(outer.op)) allowed = false;
  if (isBitwise(outer.op)) allowed = inner.op == outer.op;
  if (isComparison(outer.op)) allowed = !isComparison(inner.op);
  if (isShortCircuit(outer.op)) allowed = inner.op == outer.op || precedenceOf(inner.op) > 2;
  if (!allowed) fail(outer.range, "mixing '{}' and '{}' needs parentheses", inner.name, outer.name);
}

TypeKind literalKind(std::string_view text, bool isFloat, bool hex) {
  if (!isFloat) return text.back() == 'i' ? TypeKind::I32 : text.back() == 'u' ? TypeKind::U32 : TypeKind::AbstractInt;
  // Before an exponent, f is a hexadecimal digit.
  if (hex && text.find_first_of("pP") == std::string_view::npos) return TypeKind::AbstractFloat;
  return text.back() == 'f' ? TypeKind::F32 : text.back() == 'h' ? TypeKind::F16 : TypeKind::AbstractFloat;
}

Scalar readNumber(std::string_view text, bool isFloat, bool hex, Range range) {
  const char* first = text.data() + (hex ? 2 : 0);
  const char* last = text.data() + text.size();
  if (!isFloat) {
    int64_t value = 0;
    if (std::from_chars(first, last, value, hex ? 16 : 10).ec != std::errc()) fail(range, "this number is too large");
    return integerScalar(value);
  }
  return {.real = std::strtod(std::string(text).c_str(), nullptr)};
}

}  // namespace

Expr* Parser::newExpression(ExprKind kind, const Token& token) {
  return arena_.make(Expr{
      .kind = kind, .op = token.kind, .symbol = token.symbol, .range = token.range, .name = token.range.of(source_)});
}

Expr* Parser::finish(Expr* expr, uint32_t begin) const {
  expr->range = since(begin);
  int below = std::max<int>(expr->left ? expr->left->depth : 0, expr->right ? expr->right->depth : 0);
  for (const Expr* arg : expr->args) below = std::max<int>(below, arg->depth);
  if (below >= kMaxExpressionDepth) fail(expr->range, "nested more than {} levels deep", kMaxExpressionDepth);
  expr->depth = static_cast<uint16_t>(below + 1);
  return expr;
}

Token Parser::takeOperator() {
  if (!sees(Tok::MinusMinus)) return advance();
  const Range both = peek().range;
  tokens_.list[at_] = {.kind = Tok::Minus, .range = {both.begin + 1, both.end}};
  return {.kind = Tok::Minus, .range = {both.begin, both.begin + 1}};
}

Expr* Parser::expression() { return binary(1); }

Expr* Parser::binary(int minimumPrecedence) {
  Expr* left = unary();
  for (;;) {
    const int precedence = precedenceOf(sees(Tok::MinusMinus) ? Tok::Minus : peek().kind);
    if (precedence < minimumPrecedence) return left;
    Expr* expr = newExpression(ExprKind::Binary, takeOperator());
    expr->left = left;
    expr->right = binary(precedence + 1);
    left = finish(expr, left->range.begin);
    checkMixing(*expr, *expr->left);
    checkMixing(*expr, *expr->right);
  }
}

Expr* Parser::unary() {
  const DepthGuard guard(nesting_, kMaxNesting, peek().range);
  if (!sees(Tok::Minus) && !sees(Tok::MinusMinus) && !sees(Tok::Bang) && !sees(Tok::Tilde) && !sees(Tok::Star) &&
      !sees(Tok::And)) {
    return postfix(primary());
  }
  Expr* expr = newExpression(ExprKind::Unary, takeOperator());
  expr->left = unary();
  return finish(expr, expr->range.begin);
}

Expr* Parser::postfix(Expr* base) {
  while (sees(Tok::LeftBracket) || sees(Tok::Dot)) {
    Expr* expr = nullptr;
    if (take(Tok::Dot)) {
      expr = newExpression(ExprKind::Member, expect(Tok::Name, "the name of a member"));
    } else {
      expr = newExpression(ExprKind::Index, advance());
      expr->right = expression();
      expect(Tok::RightBracket, "']'");
    }
    expr->left = base;
    base = finish(expr, base->range.begin);
  }
  return base;
}

Expr* Parser::primary() {
  const uint32_t begin = peek().range.begin;
  if (sees(Tok::Name)) {
    Expr* expr = templatedName();
    if (!take(Tok::LeftParen)) return expr;
    expr->kind = ExprKind::Call;
    expr->args = expressionList(Tok::RightParen, "',' or ')'");
    return finish(expr, begin);
  }
  if (!take(Tok::LeftParen)) return literal();
  Expr* inner = expression();
  expect(Tok::RightParen, "')'");
  inner->parenthesised = true;
  inner->range = since(begin);
  return inner;
}

Expr* Parser::literal() {
  if (!sees(Tok::Integer) && !sees(Tok::Float) && !sees(Tok::True) && !sees(Tok::False)) unexpected("an expression");
  Expr* expr = newExpression(ExprKind::Literal, advance());
  TypeKind kind = TypeKind::Bool;
  Scalar value = integerScalar(expr->op == Tok::True ? 1 : 0);
  if (expr->op == Tok::Integer || expr->op == Tok::Float) {
    const bool isFloat = expr->op == Tok::Float;
    const bool hex = expr->name.size() > 2 && (expr->name[1] | 0x20) == 'x';
    kind = literalKind(expr->name, isFloat, hex);
    value = converted(readNumber(expr->name, isFloat, hex, expr->range), kind, expr->range);
  }
  expr->type = scalarType(kind);
  expr->value = arena_.make(value);
  return expr;
}

Expr* Parser::templatedName() {
  Expr* expr = newExpression(ExprKind::Name, expect(Tok::Name, "a type"));
  if (take(Tok::TemplateBegin)) {
    if (sees(Tok::TemplateEnd)) unexpected("a template argument");
    expr->templateArgs = expressionList(Tok::TemplateEnd, "',' or '>'");
    expr->range = since(expr->range.begin);
  }
  return expr;
}

std::span<Expr*> Parser::expressionList(Tok closing, std::string_view what) {
  const size_t mark = expressions_.size();
  while (!sees(closing)) {
    Expr* item = expression();
    expressions_.push_back(item);
    if (!take(Tok::Comma)) break;
  }
  expect(closing, what);
  return collect(expressions_, mark);
}

}  // namespace framescope::wgsl
