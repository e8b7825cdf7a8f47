#include "shader/wgsl/parser.hpp"

namespace framescope::wgsl {

SyntaxTree Parser::parse(std::vector<Diagnostic>& diagnostics) {
  SyntaxTree tree{.symbolCount = tokens_.symbolCount};
  while (!sees(Tok::End) && diagnostics.size() < kMaxDiagnostics) {
    const size_t start = at_;
    try {
      if (sees(Tok::Enable) || sees(Tok::Requires) || sees(Tok::Diagnostic)) {
        directive(tree);
      } else if (!take(Tok::Semicolon)) {
        Decl* decl = globalDeclaration();
        decl->global = true;
        decl->index = static_cast<uint32_t>(tree.declarations.size());
        tree.declarations.push_back(decl);
      }
    } catch (const SourceError& error) {
      diagnostics.push_back(error.diagnostic);
      skipDeclaration(start);
    }
  }
  return tree;
}

void Parser::unexpected(std::string_view wanted) const {
  const std::string_view found = peek().range.of(source_).substr(0, 60);
  if (sees(Tok::End)) fail(peek().range, "expected {}, but the text ends", wanted);
  if (sees(Tok::Reserved)) fail(peek().range, "'{}' is a reserved word", found);
  fail(peek().range, "expected {}, found '{}'", wanted, found);
}

void Parser::skipDeclaration(size_t start) {
  const size_t failedAt = at_;
  at_ = start;
  int braces = 0;
  while (!sees(Tok::End)) {
    const Tok kind = advance().kind;
    braces += (kind == Tok::LeftBrace ? 1 : 0) - (kind == Tok::RightBrace ? 1 : 0);
    if (at_ > failedAt && braces <= 0 && (kind == Tok::Semicolon || kind == Tok::RightBrace)) return;
  }
}

void Parser::directive(SyntaxTree& tree) {
  const Token& keyword = advance();
  if (!tree.declarations.empty()) fail(keyword.range, "directives must come before all declarations");
  if (keyword.kind == Tok::Diagnostic) {
    diagnosticControl();
  } else {
    do {
      const Range range = expect(Tok::Name, "the name of an extension").range;
      tree.directives.push_back({range.of(source_), range, keyword.kind == Tok::Enable});
    } while (take(Tok::Comma) && !sees(Tok::Semicolon));
  }
  expect(Tok::Semicolon, "';'");
}

void Parser::diagnosticControl() {
  expect(Tok::LeftParen, "'('");
  const Range severity = expect(Tok::Name, "a severity").range;
  if (!hasWord("error warning info off", severity.of(source_))) {
    fail(severity, "the severity must be error, warning, info or off");
  }
  expect(Tok::Comma, "','");
  expect(Tok::Name, "the name of a rule");
  if (take(Tok::Dot)) expect(Tok::Name, "the name of a rule");
  take(Tok::Comma);
  expect(Tok::RightParen, "')'");
}

std::span<Attribute> Parser::attributes() {
  const size_t mark = attributes_.size();
  while (sees(Tok::At)) {
    const uint32_t begin = advance().range.begin;
    Attribute attribute{.name = peek().range.of(source_)};
    if (take(Tok::Diagnostic)) {
      diagnosticControl();
    } else {
      expect(Tok::Name, "the name of an attribute");
      if (take(Tok::LeftParen)) attribute.args = expressionList(Tok::RightParen, "')'");
    }
    attribute.range = since(begin);
    attributes_.push_back(attribute);
  }
  return collect(attributes_, mark);
}

Decl* Parser::named(DeclKind kind) {
  const Token& name = expect(Tok::Name, "a name");
  return arena_.make(
      Decl{.kind = kind, .symbol = name.symbol, .name = name.range.of(source_), .nameRange = name.range});
}

std::span<Decl*> Parser::typedNames(DeclKind kind, Tok closing, std::string_view what) {
  const size_t mark = declarations_.size();
  while (!sees(closing)) {
    const uint32_t begin = peek().range.begin;
    const std::span<Attribute> written = attributes();
    Decl* decl = named(kind);
    expect(Tok::Colon, "':' and a type");
    decl->typeExpr = templatedName();
    decl->attributes = written;
    decl->range = since(begin);
    declarations_.push_back(decl);
    if (!take(Tok::Comma)) break;
  }
  expect(closing, what);
  return collect(declarations_, mark);
}

Decl* Parser::valueDeclaration(uint32_t begin) {
  const Token& keyword = advance();
  Decl* decl = nullptr;
  if (keyword.kind == Tok::ConstAssert) {
    decl = arena_.make(Decl{.kind = DeclKind::Assertion, .nameRange = keyword.range, .initializer = expression()});
  } else {
    std::span<Expr*> templateArgs;
    if (keyword.kind == Tok::Var && take(Tok::TemplateBegin)) templateArgs = expressionList(Tok::TemplateEnd, "'>'");
    decl = named(keyword.kind == Tok::Var     ? DeclKind::Var
                 : keyword.kind == Tok::Let   ? DeclKind::Let
                 : keyword.kind == Tok::Const ? DeclKind::Const
                                              : DeclKind::Override);
    decl->templateArgs = templateArgs;
    if (take(Tok::Colon)) decl->typeExpr = templatedName();
    if (sees(Tok::Assign) || decl->kind == DeclKind::Let || decl->kind == DeclKind::Const) {
      expect(Tok::Assign, "'=' and a value");
      decl->initializer = expression();
    }
  }
  decl->range = since(begin);
  return decl;
}

Decl* Parser::function() {
  Decl* decl = named(DeclKind::Function);
  expect(Tok::LeftParen, "'('");
  decl->children = typedNames(DeclKind::Parameter, Tok::RightParen, "',' or ')'");
  if (take(Tok::Arrow)) {
    decl->returnAttributes = attributes();
    decl->typeExpr = templatedName();
  }
  decl->body = block();
  return decl;
}

Decl* Parser::globalDeclaration() {
  const uint32_t begin = peek().range.begin;
  const std::span<Attribute> written = attributes();
  Decl* decl = nullptr;
  if (take(Tok::Fn)) {
    decl = function();
  } else if (take(Tok::Struct)) {
    decl = named(DeclKind::Struct);
    expect(Tok::LeftBrace, "'{'");
    decl->children = typedNames(DeclKind::Member, Tok::RightBrace, "',' or '}'");
  } else if (take(Tok::Alias)) {
    decl = named(DeclKind::Alias);
    expect(Tok::Assign, "'='");
    decl->typeExpr = templatedName();
  } else if (sees(Tok::Var) || sees(Tok::Const) || sees(Tok::Override) || sees(Tok::ConstAssert)) {
    decl = valueDeclaration(begin);
  } else {
    unexpected("a declaration");
  }
  decl->attributes = written;
  decl->range = since(begin);
  if (decl->kind != DeclKind::Function && decl->kind != DeclKind::Struct) expect(Tok::Semicolon, "';'");
  return decl;
}

}  // namespace framescope::wgsl
