#include <map>
#include <string>

#include "shader/wgsl/validate/rules.hpp"

namespace framescope::wgsl {
namespace {

/// The index after the bracket that closes the one at `open`.
size_t afterArguments(const std::vector<Token>& tokens, size_t open) {
  for (int depth = 0;; ++open) {
    depth += (tokens[open].kind == Tok::LeftParen ? 1 : 0) - (tokens[open].kind == Tok::RightParen ? 1 : 0);
    if (depth == 0) return open + 1;
  }
}

/// The severity that each rule was given, by the directives or by one list of attributes.
class Severities {
 public:
  /// `control` starts at the word `diagnostic`.
  void add(std::span<const Token> control, std::string_view source, bool mayRepeat) {
    const std::string_view severity = control[2].range.of(source);
    std::string rule(control[4].range.of(source));
    if (control[5].kind == Tok::Dot) rule.append(".").append(control[6].range.of(source));
    const auto [given, isNew] = byRule_.try_emplace(rule, severity);
    if (!isNew && (!mayRepeat || given->second != severity))
      fail(control[4].range, "the severity of '{}' is already set here", rule);
  }

 private:
  std::map<std::string, std::string_view> byRule_;
};

/// Gives the index after the attributes that start at `at`.
size_t checkAttributeList(const std::vector<Token>& tokens, size_t at, std::string_view source) {
  Severities severities;
  const Token* other = nullptr;
  while (tokens[at].kind == Tok::At) {
    const Token& name = tokens[at + 1];
    if (name.kind == Tok::Diagnostic) {
      severities.add(std::span(tokens).subspan(at + 1), source, false);
    } else {
      other = &name;
    }
    at += 2;
    if (tokens[at].kind != Tok::LeftParen) continue;
    if (tokens[at + 1].kind == Tok::RightParen) fail(name.range, "@{} takes no parentheses", name.range.of(source));
    at = afterArguments(tokens, at);
  }
  if (other && tokens[at].kind == Tok::LeftBrace)
    fail(other->range, "a block cannot have @{}", other->range.of(source));
  return at;
}

}  // namespace

void checkTokens(std::string_view source) {
  if (const auto null = static_cast<uint32_t>(source.find('\0')); null < source.size())
    fail({null, null + 1}, "a shader cannot hold a null character");
  const std::vector<Token> tokens = tokenize(source).list;
  Severities directives;
  for (size_t at = 0; at < tokens.size();) {
    if (tokens[at].kind == Tok::Diagnostic) directives.add(std::span(tokens).subspan(at), source, true);
    at = tokens[at].kind == Tok::At ? checkAttributeList(tokens, at, source) : at + 1;
  }
}

}  // namespace framescope::wgsl
