// Any text must give diagnostics or a module, and a valid module must give counting shaders that are valid too.
#include <cstdint>
#include <cstdlib>

#include "base/error.hpp"
#include "shader/wgsl/predeclared.hpp"
#include "shader/wgsl/profile/counting_forms.hpp"
#include "shader/wgsl/profile/cut.hpp"
#include "shader/wgsl/profile/flow.hpp"
#include "shader/wgsl/profile/operations.hpp"

namespace {

using namespace framescope::wgsl;

/// The transform adds levels of nesting, and cannot rename an entry point or override that hides a predeclared name.
bool mayFailToCount(const Module& original, const Module& counting) {
  for (const Decl* decl : original.declarations()) {
    if (findPredeclared(decl->name) && (decl->kind == DeclKind::Override || !decl->attributes.empty())) return true;
  }
  return counting.diagnostics()[0].message.starts_with("nested more than");
}

void transform(const Module& module, const EntryPoint& entry) {
  const Flow flow(entry);
  for (const CountingOptions& options : countingForms(module, entry)) {
    const CountingShader shader = addCounting(module, entry, options);
    const Module counting(shader.source);
    if (!counting.valid() && !mayFailToCount(module, counting)) {
      fmt::print(stderr, "{}", counting.errorText("counting shader"));
      std::abort();
    }
    for (const Site& site : shader.plan.sites) {
      if (!flow.isDead(*site.stmt)) operationsOf(site);
    }
  }
  for (const Stmt* stmt : entry.function->body->children) cutStatement(module, entry, *entry.function, *stmt, {});
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const Module module(std::string(reinterpret_cast<const char*>(data), size));
  module.errorText("input");
  for (const Decl* decl : module.declarations()) {
    if (decl->initializer) module.evaluate(*decl->initializer);
  }
  try {
    for (const EntryPoint& entry : module.entryPoints()) transform(module, entry);
  } catch (const framescope::Error&) {
    // Past a stated limit.
    return 0;
  }
  return 0;
}
