#include "record/literals.hpp"

#include <cctype>
#include <tuple>

namespace framescope::record {
namespace {

constexpr int kMostNestedTemplates = 32;

bool isBlank(char letter) { return std::isspace(static_cast<unsigned char>(letter)) != 0; }

class LiteralReader {
 public:
  explicit LiteralReader(std::string_view text) : text_(text) {
    if (text_.starts_with("\xEF\xBB\xBF")) text_.remove_prefix(3);
  }

  std::vector<Literal> readScript() {
    while (!text_.empty()) readCode(0);
    return std::move(literals_);
  }

  Literal readPlain() {
    Literal literal(1);
    while (!text_.empty()) add(literal, take());
    return literal;
  }

 private:
  char take() {
    const char letter = text_.front();
    text_.remove_prefix(1);
    line_ += letter == '\n' ? 1 : 0;
    column_ = letter == '\n' ? 0 : column_ + 1;
    return letter;
  }

  void skipPast(std::string_view end) {
    while (!text_.empty() && !text_.starts_with(end)) take();
    for (size_t count = 0; count < end.size() && !text_.empty(); ++count) take();
  }

  void add(Literal& literal, char letter) const {
    if (letter == '\n') literal.emplace_back();
    if (isBlank(letter)) return;
    LiteralLine& last = literal.back();
    if (last.line == 0) std::tie(last.line, last.column) = std::pair(line_, column_);
    last.parts.back() += letter;
  }

  /// Until the brace that closes it, or the end.
  void readCode(int depth) {
    char before = ';';
    for (int braces = 0; !text_.empty();) {
      if (text_.starts_with("//") || text_.starts_with("/*")) {
        take();
        skipPast(take() == '/' ? "\n" : "*/");
        continue;
      }
      const char letter = take();
      braces += letter == '{' ? 1 : letter == '}' ? -1 : 0;
      if (braces < 0) return;
      if (letter == '"' || letter == '\'' || letter == '`') readLiteral(letter, depth);
      if (letter == '/' && std::string_view("(,=:[!&|?;{}").find(before) != std::string_view::npos) skipPattern();
      if (!isBlank(letter)) before = letter;
    }
  }

  void skipPattern() {
    for (bool inClass = false; !text_.empty();) {
      const char letter = take();
      if (letter == '\n' || (letter == '/' && !inClass)) return;
      if (letter == '\\' && !text_.empty()) take();
      inClass = letter == '[' || (inClass && letter != ']');
    }
  }

  void readLiteral(char quote, int depth) {
    Literal literal(1);
    while (!text_.empty()) {
      const char letter = take();
      if (letter == quote || (letter == '\n' && quote != '`')) break;
      if (letter == '\\' && !text_.empty()) {
        const char escaped = take();
        if (escaped == '\r' && text_.starts_with('\n')) take();
        if (escaped != '\n' && escaped != 'r' && escaped != 't') add(literal, escaped == 'n' ? '\n' : escaped);
      } else if (letter == '$' && quote == '`' && text_.starts_with('{') && depth < kMostNestedTemplates) {
        take();
        literal.back().parts.emplace_back();
        readCode(depth + 1);
      } else {
        add(literal, letter);
      }
    }
    literals_.push_back(std::move(literal));
  }

  std::string_view text_;
  uint32_t line_ = 1;
  uint32_t column_ = 0;
  std::vector<Literal> literals_;
};

}  // namespace

std::vector<Literal> literalsOf(std::string_view script) { return LiteralReader(script).readScript(); }

Literal plainLiteral(std::string_view text) { return LiteralReader(text).readPlain(); }

}  // namespace framescope::record
