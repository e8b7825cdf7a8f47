#include "shader/wgsl/validate/validate.hpp"

#include <algorithm>
#include <set>

#include "shader/wgsl/validate/rules.hpp"

namespace framescope::wgsl {

std::vector<Diagnostic> creationErrors(const Module& module) {
  if (!module.valid()) return module.diagnostics();
  std::vector<Diagnostic> errors;
  const auto attempt = [&](const auto& step) {
    try {
      step();
    } catch (const SourceError& error) {
      if (errors.size() < kMaxDiagnostics) errors.push_back(error.diagnostic);
    }
  };
  attempt([&] { checkTokens(module.source()); });
  AliasCheck aliases;
  std::set<uint32_t> overrideIds;
  for (const Decl* decl : module.declarations()) {
    attempt([&] {
      checkAttributes(module, *decl);
      checkDeclaration(*decl);
      if (const Attribute* id = decl->attribute("id"); id && !overrideIds.insert(id->number).second)
        fail(id->range, "another override has @id({})", id->number);
      if (decl->kind != DeclKind::Function) return;
      checkStatements(*decl);
      aliases.check(*decl);
    });
  }
  for (const EntryPoint& entry : module.entryPoints()) {
    attempt([&] {
      checkBlendSources(entry);
      checkResources(entry);
    });
  }
  std::ranges::stable_sort(errors, {}, [](const Diagnostic& error) { return error.range.begin; });
  return errors;
}

}  // namespace framescope::wgsl
