#include "shader/glsl/module.hpp"

#include <algorithm>

#include "shader/glsl/parser.hpp"

namespace framescope::glsl {

Module::Module(std::string source, Stage stage, std::vector<std::string> extensions)
    : source_(std::move(source)), stage_(stage), extensions_(std::move(extensions)), lines_(source_) {
  constexpr size_t kMostBytes = size_t{4} << 20;
  try {
    if (source_.size() > kMostBytes) fail({}, "it is longer than {} MiB", kMostBytes >> 20);
    preprocessed_ = preprocess(source_, lines_, extensions_);
  } catch (const SourceError& failure) {
    error_ = failure.diagnostic;
    return;
  }
  join();
  try {
    Parser(*this).parseModule();
    const auto main =
        std::ranges::find_if(declaredFunctions_, [](const Function& each) { return each.name == "main" && each.body; });
    if (main == declaredFunctions_.end()) fail({}, "it has no function main");
    std::set<const Function*> open, done;
    order(*main, open, done);
  } catch (const SourceError& failure) {
    error_ = {originOf(failure.diagnostic.range.begin), failure.diagnostic.message};
  }
}

void Module::join() {
  Tokens& tokens = preprocessed_.tokens;
  tokens.push_back({.origin = tokens.empty() ? Range{} : tokens.back().origin});
  for (const Token& token : tokens) {
    text_ += token.startsLine ? '\n' : ' ';
    starts_.push_back(text_.size());
    text_ += token.text;
  }
}

Range Module::originOf(uint32_t offset) const {
  const size_t after = std::ranges::upper_bound(starts_, offset) - starts_.begin();
  return preprocessed_.tokens[std::max<size_t>(after, 1) - 1].origin;
}

void Module::order(Function& function, std::set<const Function*>& open, std::set<const Function*>& done) {
  constexpr size_t kMostCallDepth = 256;
  if (done.contains(&function)) return;
  if (!function.body) fail(function.names[0], "{} is called, but has no body", function.name);
  if (!open.insert(&function).second) fail(function.names[0], "{} calls itself", function.name);
  if (open.size() > kMostCallDepth) fail(function.names[0], "calls go more than {} levels deep", kMostCallDepth);
  // Gathered first, so that the depths of calls and of statements do not multiply on the stack.
  std::vector<const Function*> callees;
  walkExpressions(function.body, [&](const Expr& expr) {
    if (expr.callee) callees.push_back(expr.callee);
  });
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): they are all this module's own
  for (const Function* callee : callees) order(const_cast<Function&>(*callee), open, done);
  function.effects = effectsOf(*function.body);
  for (Variables* set : {&function.effects.reads, &function.effects.writes})
    std::erase_if(*set, [](const Variable* variable) { return variable->storage <= Storage::Parameter; });
  open.erase(&function);
  done.insert(&function);
  functions_.push_back(&function);
}

std::string Module::errorText(std::string_view name) const {
  return error_ ? formatDiagnostic(*error_, source_, name) : "";
}

bool Module::uses(std::string_view variable) const {
  const auto has = [&](const Variables& set) { return std::ranges::count(set, variable, &Variable::name) > 0; };
  return has(main().effects.reads) || has(main().effects.writes);
}

bool Module::calls(std::string_view start) const {
  bool found = false;
  for (const Function* function : functions_) {
    walkExpressions(function->body, [&](const Expr& expr) {
      found = found || (expr.kind == Expr::Kind::Call && !expr.callee && expr.name.starts_with(start));
    });
  }
  return found;
}

}  // namespace framescope::glsl
