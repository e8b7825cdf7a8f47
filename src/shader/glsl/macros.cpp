#include "shader/glsl/macros.hpp"

#include <algorithm>

namespace framescope::glsl {
namespace {

Token numberAt(Range origin, int64_t value) { return {Token::Kind::Number, std::to_string(value), origin}; }

}  // namespace

/// The tokens that are still to be read. A macro is not expanded again until all of its body has been.
class Macros::Pending {
 public:
  void push(Tokens tokens, Macro* macro) {
    if (macro) macro->expanding = true;
    std::ranges::reverse(tokens);
    levels_.emplace_back(std::move(tokens), macro);
  }

  const Token* peek() {
    for (; !levels_.empty() && levels_.back().first.empty(); levels_.pop_back()) {
      if (Macro* macro = levels_.back().second) macro->expanding = false;
    }
    return levels_.empty() ? nullptr : &levels_.back().first.back();
  }

  bool nextIs(std::string_view text) { return peek() && peek()->is(text); }

  /// Gives an end where there is none.
  Token take() {
    if (!peek()) return {};
    Token token = std::move(levels_.back().first.back());
    levels_.back().first.pop_back();
    return token;
  }

 private:
  std::vector<std::pair<Tokens, Macro*>> levels_;
};

void Macros::define(const Tokens& tokens, Range place) {
  if (tokens.empty() || !tokens[0].isName()) fail(place, "#define needs a name");
  Macro macro;
  auto next = tokens.begin() + 1;
  if (next != tokens.end() && next->is("(") && !next->afterSpace) {
    std::vector<std::string>& parameters = macro.parameters.emplace();
    for (++next; next != tokens.end() && !next->is(")"); ++next) {
      if (next->isName()) parameters.push_back(next->text);
    }
    constexpr size_t kMostParameters = 256;
    if (next == tokens.end()) fail(place, "the parameters of this macro do not end");
    if (parameters.size() > kMostParameters) fail(place, "a macro may have {} parameters", kMostParameters);
    ++next;
  }
  macro.body.assign(next, tokens.end());
  macros_[tokens[0].text] = std::move(macro);
}

void Macros::define(const std::string& name, int64_t value) { macros_[name] = {.body = {numberAt({}, value)}}; }

void Macros::spend(size_t tokens, Range place) {
  if ((spent_ += tokens) > kMostExpandedTokens) fail(place, "the macros grow past {} tokens", kMostExpandedTokens);
}

Tokens Macros::expand(Tokens tokens, bool isCondition) {
  constexpr int kMostDepth = 64;
  const DepthGuard guard(depth_, kMostDepth, tokens.empty() ? Range{} : tokens[0].origin);
  Pending pending;
  pending.push(std::move(tokens), nullptr);
  Tokens done;
  while (pending.peek()) {
    Token token = pending.take();
    const auto found = token.isName() && !token.frozen ? macros_.find(token.text) : macros_.end();
    Macro* macro = found == macros_.end() ? nullptr : &found->second;
    token.frozen = token.frozen || (macro && macro->expanding);
    if (isCondition && token.is("defined")) {
      done.push_back(takeDefined(pending, token));
    } else if (token.is("__LINE__")) {
      done.push_back(numberAt(token.origin, lineOf_(token.origin.begin)));
    } else if (!macro || token.frozen || (macro->parameters && !pending.nextIs("("))) {
      done.push_back(std::move(token));
    } else {
      std::vector<Tokens> arguments;
      if (macro->parameters) arguments = takeArguments(pending, token, macro->parameters->size());
      pending.push(bodyOf(*macro, token, arguments), macro);
    }
  }
  return done;
}

Token Macros::takeDefined(Pending& pending, const Token& keyword) const {
  const bool bracketed = pending.nextIs("(");
  if (bracketed) pending.take();
  const Token name = pending.take();
  if (!name.isName() || (bracketed && !pending.take().is(")"))) fail(keyword.origin, "defined needs a name");
  return numberAt(keyword.origin, has(name.text) ? 1 : 0);
}

std::vector<Tokens> Macros::takeArguments(Pending& pending, const Token& name, size_t count) {
  std::vector<Tokens> arguments(1);
  pending.take();
  for (int open = 1;;) {
    Token token = pending.take();
    if (token.kind == Token::Kind::End) fail(name.origin, "the arguments of {} do not end", name.text);
    spend(1, name.origin);
    open += token.is("(") ? 1 : token.is(")") ? -1 : 0;
    if (open == 0) break;
    if (open == 1 && token.is(",")) {
      arguments.emplace_back();
    } else {
      arguments.back().push_back(std::move(token));
    }
  }
  if (count == 0 && arguments.size() == 1 && arguments[0].empty()) arguments.clear();
  if (arguments.size() != count) fail(name.origin, "{} takes {} arguments, not {}", name.text, count, arguments.size());
  for (Tokens& argument : arguments) argument = expand(std::move(argument));
  return arguments;
}

Tokens Macros::bodyOf(const Macro& macro, const Token& name, const std::vector<Tokens>& arguments) {
  static const std::vector<std::string> kNone;
  const std::vector<std::string>& parameters = macro.parameters ? *macro.parameters : kNone;
  Tokens body;
  for (const Token& token : macro.body) {
    const size_t index = std::ranges::find(parameters, token.text) - parameters.begin();
    // A long name costs as much as many short ones.
    const auto weigh = [&](const Token& each) { spend(1 + each.text.size() / 16, name.origin); };
    weigh(token);
    if (index < arguments.size()) {
      std::ranges::for_each(arguments[index], weigh);
      body.insert(body.end(), arguments[index].begin(), arguments[index].end());
    } else {
      body.emplace_back(token).origin = name.origin;
    }
  }
  return body;
}

}  // namespace framescope::glsl
