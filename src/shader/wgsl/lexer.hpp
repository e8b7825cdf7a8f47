#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "shader/source.hpp"
#include "shader/words.hpp"

namespace framescope::wgsl {

// clang-format off
enum class Tok : uint8_t {
  End, Name, Reserved, Integer, Float,
  LeftParen, RightParen, LeftBracket, RightBracket, LeftBrace, RightBrace, TemplateBegin, TemplateEnd,
  Comma, Dot, Colon, Semicolon, At, Arrow, Underscore, Bang, Tilde, PlusPlus, MinusMinus, Assign,
  Less, LessEqual, Greater, GreaterEqual, Equal, NotEqual, AndAnd, OrOr,
  // Each of these has a compound assignment, in the same order below.
  Plus, Minus, Star, Slash, Percent, And, Or, Xor, ShiftLeft, ShiftRight,
  PlusAssign, MinusAssign, StarAssign, SlashAssign, PercentAssign, AndAssign, OrAssign, XorAssign, ShiftLeftAssign,
  ShiftRightAssign,
  Alias, Break, Case, Const, ConstAssert, Continue, Continuing, Default, Diagnostic, Discard, Else, Enable, False, Fn,
  For, If, Let, Loop, Override, Requires, Return, Struct, Switch, True, Var, While,
};
// clang-format on

inline bool isComparison(Tok op) { return op >= Tok::Less && op <= Tok::NotEqual; }
inline bool isShortCircuit(Tok op) { return op == Tok::AndAnd || op == Tok::OrOr; }
inline bool isShift(Tok op) { return op == Tok::ShiftLeft || op == Tok::ShiftRight; }
inline bool isBitwise(Tok op) { return op >= Tok::And && op <= Tok::Xor; }
inline bool isCompoundAssignment(Tok op) { return op >= Tok::PlusAssign && op <= Tok::ShiftRightAssign; }
inline constexpr int kCompoundDistance = static_cast<int>(Tok::PlusAssign) - static_cast<int>(Tok::Plus);

/// Equal names have equal symbols, so later stages look names up by index.
using Symbol = uint32_t;

struct Token {
  Tok kind = Tok::End;
  Symbol symbol = 0;
  Range range;
};

struct Tokens {
  /// Ends with Tok::End.
  std::vector<Token> list;
  size_t symbolCount = 0;
};

/// Splits WGSL into tokens, and tells template brackets from comparisons. Throws SourceError.
Tokens tokenize(std::string_view source);

}  // namespace framescope::wgsl
