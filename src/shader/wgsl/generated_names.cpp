#include "shader/wgsl/generated_names.hpp"

#include "shader/wgsl/predeclared.hpp"

namespace framescope::wgsl {
namespace {

bool mustBeRenamed(const Decl& decl) {
  const bool isEntry = decl.attribute("vertex") || decl.attribute("fragment") || decl.attribute("compute");
  return decl.global && !isEntry && decl.kind != DeclKind::Override && findPredeclared(decl.name);
}

/// One that no name in the source starts with, such as "fs_".
std::string unusedPrefix(std::string_view source) {
  std::string prefix = "fs_";
  for (uint64_t attempt = 2; source.find(prefix) != std::string_view::npos; attempt = attempt * 3 + 1) {
    prefix = fmt::format("fs{}_", attempt);
  }
  return prefix;
}

}  // namespace

GeneratedNames::GeneratedNames(const Module& module) : module_(module), prefix_(unusedPrefix(module.source())) {}

std::string GeneratedNames::expand(std::string_view text) const {
  std::string expanded;
  for (const char c : text) expanded += c == '$' ? std::string_view(prefix_) : std::string_view(&c, 1);
  return expanded;
}

std::string GeneratedNames::nameOf(const Decl& decl) const {
  return mustBeRenamed(decl) ? fmt::format("{}own_{}", prefix_, decl.name) : std::string(decl.name);
}

SourceEdits GeneratedNames::edits(Range within) const {
  SourceEdits edits(module_.source());
  const auto rename = [&](Range range, const Decl& decl) {
    if (within.contains(range) && mustBeRenamed(decl)) edits.replace(range, nameOf(decl));
  };
  for (const Decl* decl : module_.declarations()) rename(decl->nameRange, *decl);
  for (const Expr* use : module_.hidingNames()) rename(module_.rangeOf(use->name), *use->decl);
  return edits;
}

std::string GeneratedNames::keepFunction(std::span<const Binding> bindings) const {
  std::string text = expand("fn $keep() { ");
  for (const Binding& binding : bindings)
    text += fmt::format("_ = {}{}; ", binding.variable->type->isHandle() ? "" : "&", nameOf(*binding.variable));
  return text + "}\n";
}

}  // namespace framescope::wgsl
