#include "shader/glsl/tokens.hpp"

#include "shader/words.hpp"

namespace framescope::glsl {
namespace {

bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool isLetter(char c) { return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

class Scanner {
 public:
  explicit Scanner(std::string_view source)
      : source_(source), at_(joined(source.starts_with("\xEF\xBB\xBF") ? 3 : 0)) {}

  Tokens run() {
    Tokens tokens;
    for (Token next{.startsLine = true}; skipBlanks(next); next = {}) {
      next.origin.begin = at_;
      scan(next);
      next.origin.end = end_;
      tokens.push_back(std::move(next));
    }
    return tokens;
  }

 private:
  /// Past any backslash that ends a line.
  uint32_t joined(uint32_t at) const {
    for (std::string_view rest; (rest = source_.substr(at)).starts_with("\\\n") || rest.starts_with("\\\r");)
      at += rest.starts_with("\\\r\n") ? 3 : 2;
    return at;
  }

  bool atEnd() const { return at_ >= source_.size(); }
  char peek() const { return atEnd() ? '\0' : source_[at_]; }
  char second() const { return atEnd() || joined(at_ + 1) >= source_.size() ? '\0' : source_[joined(at_ + 1)]; }

  char take() {
    const char taken = peek();
    end_ = at_ + 1;
    at_ = joined(end_);
    return taken;
  }

  void skipBlockComment() {
    const uint32_t start = at_;
    take();
    for (take(); peek() != '*' || second() != '/'; take()) {
      if (atEnd()) fail({start, start + 1}, "this comment does not end");
    }
    take();
    take();
  }

  /// Gives whether a token follows.
  bool skipBlanks(Token& next) {
    for (; !atEnd(); next.afterSpace = true) {
      if (peek() == '/' && second() == '/') {
        while (!atEnd() && peek() != '\n' && peek() != '\r') take();
      } else if (peek() == '/' && second() == '*') {
        skipBlockComment();
      } else if (static_cast<uint8_t>(peek()) <= ' ') {
        const char blank = take();
        next.startsLine = next.startsLine || blank == '\n' || blank == '\r';
      } else {
        return true;
      }
    }
    return false;
  }

  void scan(Token& token) {
    std::string& text = token.text;
    if (isLetter(peek())) {
      token.kind = Token::Kind::Name;
      while (isLetter(peek()) || isDigit(peek())) text += take();
    } else if (isDigit(peek()) || (peek() == '.' && isDigit(second()))) {
      token.kind = Token::Kind::Number;
      const auto isSign = [&] {
        const bool isHex = text.starts_with("0x") || text.starts_with("0X");
        return (peek() == '+' || peek() == '-') && !isHex && (text.ends_with('e') || text.ends_with('E'));
      };
      while (isLetter(peek()) || isDigit(peek()) || peek() == '.' || isSign()) text += take();
    } else {
      token.kind = Token::Kind::Symbol;
      constexpr std::string_view kLong = "++ -- << >> <= >= == != && || ^^ += -= *= /= %= &= |= ^= <<= >>=";
      for (text = take(); !atEnd() && hasWord(kLong, text + peek());) text += take();
    }
  }

  std::string_view source_;
  uint32_t at_;
  uint32_t end_ = 0;
};

}  // namespace

Tokens tokensOf(std::string_view source) { return Scanner(source).run(); }

}  // namespace framescope::glsl
