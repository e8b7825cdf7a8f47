#include "shader/glsl/parser.hpp"
#include "shader/words.hpp"

namespace framescope::glsl {
namespace {

constexpr std::string_view kPrecisions = "lowp mediump highp";

bool isQualifier(const Token& token, int version) {
  return hasWord("const uniform in out inout attribute varying invariant", token.text) ||
         hasWord(kPrecisions, token.text) ||
         (version == 300 && hasWord("layout flat smooth centroid noperspective sample", token.text));
}

}  // namespace

const Token& Parser::take() {
  if (atEnd()) fail(here(), "the shader ends too soon");
  return tokens_[next_++];
}

bool Parser::accept(std::string_view text) { return peek().is(text) && take().is(text); }

void Parser::expect(std::string_view text) {
  if (!accept(text)) fail(here(), "expected '{}', not {}", text, atEnd() ? "the end" : "'" + peek().text + "'");
}

const std::string& Parser::name() {
  if (!peek().isName()) fail(here(), "expected a name");
  return take().text;
}

Parser::Symbol Parser::find(const std::string& wanted) const {
  for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
    if (const auto found = scope->find(wanted); found != scope->end()) return found->second;
  }
  return {};
}

std::optional<Type> Parser::typeNamed(const Token& token) const {
  if (!token.isName()) return std::nullopt;
  // Version 1.00 leaves names such as `uint` to the page.
  const Symbol symbol = find(token.text);
  if (symbol.layout) return Type{.base = Type::Base::Struct, .layout = symbol.layout};
  return symbol.variable ? std::nullopt : Type::named(token.text);
}

bool Parser::startsDeclaration() const {
  if (find(peek().text).variable) return false;
  if (isQualifier(peek(), module_.version()) || peek().is("struct") || peek().is("precision")) return true;
  if (!typeNamed(peek())) return false;
  // A constructor has a bracket after its type.
  size_t ahead = 1;
  for (int open = 0; (open > 0 || peek(ahead).is("[")) && peek(ahead).kind != Token::Kind::End; ++ahead)
    open += peek(ahead).is("[") ? 1 : peek(ahead).is("]") ? -1 : 0;
  return !peek(ahead).is("(");
}

Parser::Qualifiers Parser::qualifiers() {
  Qualifiers given;
  while (isQualifier(peek(), module_.version())) {
    const uint32_t begin = start();
    const std::string& word = take().text;
    if (word == "layout") {
      while (!peek().is(")")) {
        if (take().is("location")) given.location = std::strtoul(peek(1).text.c_str(), nullptr, 0);
      }
      take();
    }
    if (!hasWord(kPrecisions, word)) given.ranges.push_back(since(begin));
    given.isConstant = given.isConstant || word == "const";
    given.isWrittenBack = given.isWrittenBack || word.ends_with("out");
    if (word == "uniform") given.storage = Storage::Uniform;
    if (word == "in" || word == "attribute") given.storage = Storage::Input;
    if (word == "out") given.storage = Storage::Output;
    if (word == "varying") given.storage = module_.stage() == Stage::Vertex ? Storage::Output : Storage::Input;
  }
  return given;
}

Type Parser::withBrackets(Type element) {
  if (!accept("[")) return element;
  if (!peek().is("]")) assignment();
  expect("]");
  element.isArray = true;
  return element;
}

const Struct* Parser::members(std::string structName) {
  const DepthGuard guard(depth_, kMostDepth, here());
  Struct& made = module_.structs_.emplace_back(Struct{std::move(structName)});
  for (expect("{"); !accept("}"); expect(";")) {
    qualifiers();
    const Type base = type();
    do {
      const std::string& memberName = name();
      made.members.emplace_back(memberName, withBrackets(base));
    } while (accept(","));
  }
  return &made;
}

Type Parser::type() {
  if (accept("struct")) {
    const Struct* layout = members(peek().is("{") ? "" : name());
    scopes_.back()[layout->name] = {.layout = layout};
    return withBrackets({.base = Type::Base::Struct, .layout = layout});
  }
  const std::optional<Type> named = typeNamed(peek());
  if (!named) fail(here(), "'{}' is no type", peek().text);
  take();
  return withBrackets(*named);
}

Variable& Parser::declare(Variable variable) {
  variable.number = module_.variables_.size();
  Variable& kept = module_.variables_.emplace_back(std::move(variable));
  scopes_.back()[kept.name] = {&kept};
  return kept;
}

void Parser::block(const Qualifiers& given) {
  const Struct* layout = members(name());
  const Storage storage = given.storage.value_or(Storage::Uniform);
  if (peek().isName()) {
    const std::string& instance = name();
    declare({instance, withBrackets({.base = Type::Base::Struct, .layout = layout}), storage});
    return;
  }
  for (const auto& [memberName, memberType] : layout->members) declare({memberName, memberType, storage});
}

void Parser::declarators(Stmt& stmt, const Qualifiers& given, Type base) {
  const Storage storage = scopes_.size() > 1 ? Storage::Local : given.storage.value_or(Storage::Global);
  if (storage == Storage::Output)
    module_.outputQualifiers_.insert(module_.outputQualifiers_.end(), given.ranges.begin(), given.ranges.end());
  while (!peek().is(";")) {
    Variable variable{.storage = storage, .isConstant = given.isConstant, .offset = start()};
    variable.name = name();
    variable.location = given.location;
    variable.type = withBrackets(base);
    const Expr* initialiser = accept("=") ? assignment() : nullptr;
    stmt.declared.emplace_back(&declare(std::move(variable)), initialiser);
    if (!accept(",")) return;
  }
}

Stmt& Parser::declaration() {
  Stmt& stmt = newStatement(Stmt::Kind::Declaration);
  const bool isPrecision = accept("precision");
  const Qualifiers given = qualifiers();
  if (peek().isName() && peek(1).is("{") && !peek().is("struct")) {
    block(given);
  } else if (given.ranges.size() == 1 && !given.storage && !given.isConstant) {
    // Such as `invariant gl_Position`.
    while (!peek().is(";")) take();
  } else if (!peek().is(";")) {
    const Type base = type();
    if (peek(1).is("(")) {
      function(base);
      return stmt;
    }
    if (!isPrecision) declarators(stmt, given, base);
  }
  expect(";");
  return stmt;
}

void Parser::function(Type result) {
  const Range nameRange = here();
  const std::string& functionName = name();
  const bool isNested = scopes_.size() > 1;
  std::vector<Variable*> parameters;
  std::string signature = functionName;
  scopes_.emplace_back();
  expect("(");
  if (peek().is("void") && peek(1).is(")")) take();
  while (!accept(")")) {
    if (!parameters.empty()) expect(",");
    Variable parameter{.storage = Storage::Parameter, .isWrittenBack = qualifiers().isWrittenBack, .offset = start()};
    parameter.type = type();
    if (peek().isName()) parameter.name = name();
    parameter.type = withBrackets(parameter.type);
    signature += " " + parameter.type.name() + (parameter.type.isArray ? "[]" : "");
    parameters.push_back(&declare(std::move(parameter)));
  }
  Function*& known = functions_[signature];
  const bool defines = !accept(";");
  // Functions may differ only in the lengths of arrays, which types here do not have.
  if (defines && (isNested || (known && known->body)))
    fail(nameRange, "{} cannot be defined here, or once more", functionName);
  if (!known) known = &module_.declaredFunctions_.emplace_back(Function{functionName, result, parameters});
  Function& declared = *known;
  declared.names.insert(defines ? declared.names.end() : declared.names.begin(), nameRange);
  if (defines) {
    for (size_t index = 0; index < parameters.size(); ++index)
      parameters[index]->passed = declared.parameters[index]->passed;
    declared.parameters = parameters;
    Stmt& body = braces(newStatement(Stmt::Kind::Block));
    body.range = since(body.range.begin);
    declared.body = &body;
  }
  scopes_.pop_back();
}

void Parser::parseModule() {
  while (!atEnd()) {
    if (accept(";")) continue;
    Stmt& stmt = declaration();
    stmt.range = since(stmt.range.begin);
    if (!stmt.declared.empty()) module_.globals_.push_back(&stmt);
  }
}

}  // namespace framescope::glsl
