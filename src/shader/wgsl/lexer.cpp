#include "shader/wgsl/lexer.hpp"

#include <array>
#include <unordered_map>

#include "base/utf8.hpp"

namespace framescope::wgsl {
namespace {

/// In the order of Tok.
constexpr std::string_view kKeywords =
    "alias break case const const_assert continue continuing default diagnostic discard else enable false fn for if "
    "let loop override requires return struct switch true var while";

constexpr std::string_view kReservedWords =
    "NULL Self abstract active alignas alignof as asm asm_fragment async attribute auto await become cast catch class "
    "co_await co_return co_yield coherent column_major common compile compile_fragment concept const_cast consteval "
    "constexpr constinit crate debugger decltype delete demote demote_to_helper do dynamic_cast enum explicit export "
    "extends extern external fallthrough filter final finally friend from fxgroup get goto groupshared highp impl "
    "implements import inline instanceof interface layout lowp macro macro_rules match mediump meta mod module move "
    "mut mutable namespace new nil noexcept noinline nointerpolation non_coherent noncoherent noperspective null "
    "nullptr of operator package packoffset partition pass patch pixelfragment precise precision premerge priv "
    "protected pub public readonly ref regardless register reinterpret_cast require resource restrict self set shared "
    "sizeof smooth snorm static static_assert static_cast std subroutine super target template this thread_local throw "
    "trait try type typedef typeid typename typeof union unless unorm unsafe unsized use using varying virtual "
    "volatile wgsl where with writeonly yield";

Tok classifyWord(std::string_view word) {
  static const auto kWords = [] {
    std::unordered_map<std::string_view, Tok> words{{"_", Tok::Underscore}};
    int next = static_cast<int>(Tok::Alias);
    forEachWord(kKeywords, [&](std::string_view each) { words[each] = static_cast<Tok>(next++); });
    forEachWord(kReservedWords, [&](std::string_view each) { words[each] = Tok::Reserved; });
    return words;
  }();
  const auto found = kWords.find(word);
  if (found != kWords.end()) return found->second;
  return word.starts_with("__") ? Tok::Reserved : Tok::Name;
}

constexpr bool isDigit(uint8_t c) { return c >= '0' && c <= '9'; }
constexpr bool isHexDigit(uint8_t c) { return isDigit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'f'); }

constexpr auto kIsWordByte = [] {
  std::array<bool, 256> table{};
  for (int c = 0; c < 128; ++c) table[c] = isDigit(c) || c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
  return table;
}();

/// An open-addressed table of the words seen so far.
class WordTable {
 public:
  struct Entry {
    std::string_view word;
    uint32_t hash = 0;
    Symbol symbol = 0;
    Tok kind = Tok::End;
  };

  const Entry& intern(std::string_view word, uint32_t hash) {
    if (count_ * 2 >= slots_.size()) grow();
    Entry& entry = slot(word, hash);
    if (entry.kind == Tok::End) entry = {word, hash, count_++, classifyWord(word)};
    return entry;
  }
  size_t size() const { return count_; }

 private:
  Entry& slot(std::string_view word, uint32_t hash) {
    for (size_t i = hash ^ (hash >> 15);; ++i) {
      Entry& entry = slots_[i & (slots_.size() - 1)];
      if (entry.kind == Tok::End || (entry.hash == hash && entry.word == word)) return entry;
    }
  }

  void grow() {
    const std::vector<Entry> old = std::exchange(slots_, std::vector<Entry>(slots_.size() * 4));
    for (const Entry& entry : old) {
      if (entry.kind != Tok::End) slot(entry.word, entry.hash) = entry;
    }
  }

  std::vector<Entry> slots_ = std::vector<Entry>(256);
  Symbol count_ = 0;
};

class Lexer {
 public:
  explicit Lexer(std::string_view source) : source_(source) { tokens_.reserve(source.size() / 4 + 8); }

  Tokens run() {
    if (source_.starts_with("\xEF\xBB\xBF")) at_ = 3;
    while (skipBlanks()) {
      const uint32_t begin = at_;
      Token token;
      if (isDigit(peek()) || (peek() == '.' && isDigit(peek(1)))) {
        token.kind = number();
      } else if (kIsWordByte[peek()] || peek() >= 0x80) {
        word(token);
      } else {
        token.kind = punctuation();
        trackTemplates(token.kind);
      }
      token.range = {begin, at_};
      tokens_.push_back(token);
    }
    tokens_.push_back({.range = {at_, at_}});
    return {std::move(tokens_), words_.size()};
  }

 private:
  /// A '<' after a name, which opens a template list if a '>' at the same bracket depth comes in time.
  struct Candidate {
    size_t token;
    int depth;
  };

  uint8_t peek(size_t ahead = 0) const { return at_ + ahead < source_.size() ? source_[at_ + ahead] : 0; }

  bool take(char c) {
    const bool matches = peek() == static_cast<uint8_t>(c);
    at_ += matches ? 1 : 0;
    return matches;
  }

  size_t wideBlankLength() const {
    const bool isDirectionMark = peek() == 0xE2 && peek(1) == 0x80 && (peek(2) | 1) == 0x8F;
    return isDirectionMark ? 3 : lineBreakAt(source_, at_);
  }

  bool skipBlanks() {
    while (at_ < source_.size()) {
      const uint8_t c = peek();
      if (c == ' ' || (c >= '\t' && c <= '\r')) {
        ++at_;
      } else if (c == '/' && peek(1) == '/') {
        while (at_ < source_.size() && lineBreakAt(source_, at_) == 0) ++at_;
      } else if (c == '/' && peek(1) == '*') {
        skipBlockComment();
      } else if (c >= 0x80 && wideBlankLength() > 0) {
        at_ += wideBlankLength();
      } else {
        return true;
      }
    }
    return false;
  }

  void skipBlockComment() {
    const Range opening{at_, at_ + 2};
    int depth = 0;
    do {
      if (at_ >= source_.size()) fail(opening, "this comment is never closed");
      const int change = (peek() == '/' && peek(1) == '*' ? 1 : 0) - (peek() == '*' && peek(1) == '/' ? 1 : 0);
      depth += change;
      at_ += change == 0 ? 1 : 2;
    } while (depth > 0);
  }

  /// Any code point outside ASCII may be part of a name, but for the punctuation that is pasted by mistake.
  size_t wideLetterLength() const {
    const CodePoint code = decodeUtf8(source_.substr(at_));
    if (!code.valid) fail({at_, at_ + 1}, "the text is not valid UTF-8");
    if (code.value <= 0xA0 || (code.value >= 0x2000 && code.value < 0x203F))
      fail({at_, at_ + static_cast<uint32_t>(code.length)}, "this character is not part of WGSL");
    return code.length;
  }

  void word(Token& token) {
    const uint32_t begin = at_;
    uint32_t hash = 2166136261U;
    for (;;) {
      for (uint8_t c = peek(); kIsWordByte[c]; ++at_, c = peek()) hash = (hash ^ c) * 16777619U;
      if (peek() < 0x80 || wideBlankLength() > 0) break;
      for (size_t left = wideLetterLength(); left > 0; --left, ++at_) hash = (hash ^ peek()) * 16777619U;
    }
    const WordTable::Entry& entry = words_.intern(source_.substr(begin, at_ - begin), hash);
    token.kind = entry.kind;
    token.symbol = entry.symbol;
  }

  bool exponent(char letter) {
    const size_t sign = peek(1) == '+' || peek(1) == '-' ? 1 : 0;
    if ((peek() | 0x20) != letter || !isDigit(peek(1 + sign))) return false;
    for (at_ += 1 + sign; isDigit(peek());) ++at_;
    return true;
  }

  Tok number() {
    const uint32_t begin = at_;
    const bool hex = peek() == '0' && (peek(1) | 0x20) == 'x' && isHexDigit(peek(peek(2) == '.' ? 3 : 2));
    const auto skipDigits = [&] {
      while (hex ? isHexDigit(peek()) : isDigit(peek())) ++at_;
    };
    at_ += hex ? 2 : 0;
    skipDigits();
    const bool hasPoint = take('.');
    skipDigits();
    const bool hasExponent = exponent(hex ? 'p' : 'e');
    if (!hex && !hasPoint && !hasExponent && source_[begin] == '0' && at_ - begin > 1) {
      fail({begin, at_}, "a number cannot start with 0");
    }
    if ((!hex || hasExponent) && (take('f') || take('h'))) return Tok::Float;
    if (hasPoint || hasExponent) return Tok::Float;
    if (!take('i')) take('u');
    return Tok::Integer;
  }

  Tok orAssignment(Tok op) { return take('=') ? static_cast<Tok>(static_cast<int>(op) + kCompoundDistance) : op; }

  Tok greater() {
    if (!candidates_.empty() && candidates_.back().depth == depth_) {
      tokens_[candidates_.back().token].kind = Tok::TemplateBegin;
      candidates_.pop_back();
      return Tok::TemplateEnd;
    }
    if (take('>')) return orAssignment(Tok::ShiftRight);
    return take('=') ? Tok::GreaterEqual : Tok::Greater;
  }

  Tok punctuation() {
    // clang-format off
    switch (source_[at_++]) {
      case '(': return Tok::LeftParen;
      case ')': return Tok::RightParen;
      case '[': return Tok::LeftBracket;
      case ']': return Tok::RightBracket;
      case '{': return Tok::LeftBrace;
      case '}': return Tok::RightBrace;
      case ',': return Tok::Comma;
      case '.': return Tok::Dot;
      case ':': return Tok::Colon;
      case ';': return Tok::Semicolon;
      case '@': return Tok::At;
      case '~': return Tok::Tilde;
      case '*': return orAssignment(Tok::Star);
      case '/': return orAssignment(Tok::Slash);
      case '%': return orAssignment(Tok::Percent);
      case '^': return orAssignment(Tok::Xor);
      case '!': return take('=') ? Tok::NotEqual : Tok::Bang;
      case '=': return take('=') ? Tok::Equal : Tok::Assign;
      case '&': return take('&') ? Tok::AndAnd : orAssignment(Tok::And);
      case '|': return take('|') ? Tok::OrOr : orAssignment(Tok::Or);
      case '+': return take('+') ? Tok::PlusPlus : orAssignment(Tok::Plus);
      case '-': return take('-') ? Tok::MinusMinus : take('>') ? Tok::Arrow : orAssignment(Tok::Minus);
      case '<': return take('<') ? orAssignment(Tok::ShiftLeft) : take('=') ? Tok::LessEqual : Tok::Less;
      case '>': return greater();
      default: fail({at_ - 1, at_}, "this character is not part of WGSL");
    }
    // clang-format on
  }

  void trackTemplates(Tok kind) {
    if (kind == Tok::Less) {
      const Tok before = tokens_.empty() ? Tok::End : tokens_.back().kind;
      if (before == Tok::Name || before == Tok::Var) candidates_.push_back({tokens_.size(), depth_});
    } else if (kind == Tok::LeftParen || kind == Tok::LeftBracket) {
      ++depth_;
    } else if (kind == Tok::RightParen || kind == Tok::RightBracket || isShortCircuit(kind)) {
      while (!candidates_.empty() && candidates_.back().depth >= depth_) candidates_.pop_back();
      if (!isShortCircuit(kind) && depth_ > 0) --depth_;
    } else if (kind == Tok::Assign || kind == Tok::Semicolon || kind == Tok::LeftBrace || kind == Tok::Colon ||
               isCompoundAssignment(kind)) {
      candidates_.clear();
      depth_ = 0;
    }
  }

  std::string_view source_;
  uint32_t at_ = 0;
  std::vector<Token> tokens_;
  WordTable words_;
  std::vector<Candidate> candidates_;
  int depth_ = 0;
};

}  // namespace

Tokens tokenize(std::string_view source) { return Lexer(source).run(); }

}  // namespace framescope::wgsl
