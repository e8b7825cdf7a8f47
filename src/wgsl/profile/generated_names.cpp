#include "wgsl/profile/generated_names.hpp"

#include "wgsl/predeclared.hpp"

namespace framescope::wgsl {
namespace {

bool mustBeRenamed(const Decl& decl) {
  const bool isEntry = decl.attribute("vertex") || decl.attribute("fragment") || decl.attribute("compute");
  return decl.global && !isEntry && decl.kind != DeclKind::Override && findPredeclared(decl.name);
}

}  // namespace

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

}  // namespace framescope::wgsl
