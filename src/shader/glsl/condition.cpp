#include <cstdlib>

#include "shader/glsl/operators.hpp"
#include "shader/glsl/tokens.hpp"

namespace framescope::glsl {
namespace {

/// The preprocessor's integers have 32 bits.
int64_t wrapped(int64_t value) { return static_cast<int32_t>(static_cast<uint32_t>(value)); }

/// A division by zero gives 0: a browser refuses it, unless it lies on the side of a && or || that is not needed.
int64_t arithmetic(char op, int64_t left, int64_t right) {
  switch (op) {
    case '+':
      return left + right;
    case '-':
      return left - right;
    case '*':
      return left * right;
    case '/':
      return right == 0 ? 0 : left / right;
    case '%':
      return right == 0 ? 0 : left % right;
    case '&':
      return left & right;
    case '|':
      return left | right;
    default:
      return left ^ right;
  }
}

int64_t applied(std::string_view op, int64_t left, int64_t right) {
  if (op == "||") return left || right;
  if (op == "&&") return left && right;
  if (op == "<<") return left << (right & 31);
  if (op == ">>") return left >> (right & 31);
  if (op == "!=") return left != right;
  if (op.find_first_of("<>=") == std::string_view::npos) return arithmetic(op[0], left, right);
  return (op[0] == '<' && left < right) || (op[0] == '>' && left > right) || (op.ends_with('=') && left == right);
}

class Condition {
 public:
  Condition(const Tokens& tokens, Range place) : tokens_(tokens), place_(place) {}

  int64_t whole() {
    const int64_t value = binary(1);
    if (next_ < tokens_.size()) fail(tokens_[next_].origin, "'{}' cannot stand in an #if", tokens_[next_].text);
    return value;
  }

 private:
  int64_t binary(int least) {
    int64_t left = unary();
    while (next_ < tokens_.size() && precedenceOf(tokens_[next_].text) >= least) {
      const std::string& op = tokens_[next_++].text;
      left = wrapped(applied(op, left, binary(precedenceOf(op) + 1)));
    }
    return left;
  }

  int64_t unary() {
    constexpr int kMostDepth = 100;
    const DepthGuard guard(depth_, kMostDepth, place_);
    if (next_ >= tokens_.size()) fail(place_, "this condition is not complete");
    const Token& token = tokens_[next_++];
    if (token.kind == Token::Kind::Number)
      return wrapped(static_cast<int64_t>(std::strtoull(token.text.c_str(), nullptr, 0)));
    if (token.isName()) return 0;
    if (token.is("!")) return !unary();
    if (token.is("~")) return ~unary();
    if (token.is("-")) return wrapped(-unary());
    if (token.is("+")) return unary();
    if (!token.is("(")) fail(token.origin, "'{}' cannot stand in an #if", token.text);
    const int64_t value = binary(1);
    if (next_ >= tokens_.size() || !tokens_[next_++].is(")")) fail(token.origin, "this bracket is not closed");
    return value;
  }

  const Tokens& tokens_;
  Range place_;
  size_t next_ = 0;
  int depth_ = 0;
};

}  // namespace

int64_t evaluateCondition(const Tokens& tokens, Range place) { return Condition(tokens, place).whole(); }

}  // namespace framescope::glsl
