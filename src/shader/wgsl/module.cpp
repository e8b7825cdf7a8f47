#include "shader/wgsl/module.hpp"

#include <algorithm>
#include <array>

#include "shader/wgsl/entry_points.hpp"
#include "shader/wgsl/resolver.hpp"

namespace framescope::wgsl {
namespace {

const IoVariable* findBuiltinVariable(const std::vector<IoVariable>& variables, std::string_view builtin) {
  const auto found = std::ranges::find(variables, builtin, &IoVariable::builtin);
  return found == variables.end() ? nullptr : &*found;
}

}  // namespace

const IoVariable* EntryPoint::input(std::string_view builtin) const { return findBuiltinVariable(inputs, builtin); }
const IoVariable* EntryPoint::output(std::string_view builtin) const { return findBuiltinVariable(outputs, builtin); }

Module::Module(std::string source) : source_(std::make_unique<const std::string>(std::move(source))) {
  try {
    analyse();
  } catch (const SourceError& error) {
    diagnostics_.push_back(error.diagnostic);
  }
}

void Module::analyse() {
  if (source().size() > kMaxSourceSize) fail({}, "the shader is larger than {} MiB", kMaxSourceSize >> 20);
  const SyntaxTree tree = Parser(source(), arena_).parse(diagnostics_);
  directives_ = tree.directives;
  if (!valid()) return;
  Resolver resolver(tree, arena_);
  std::vector<const Decl*> ordered = resolver.resolve(diagnostics_);
  if (!valid()) return;
  entryPoints_ = findEntryPoints(tree.declarations);
  bindings_ = bindingsAmong(ordered);
  declarations_ = std::move(ordered);
  hidingNames_ = resolver.hidingNames();
}

std::string Module::errorText(std::string_view name) const {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics_) text += formatDiagnostic(diagnostic, source(), name);
  return text;
}

Range Module::rangeOf(std::string_view name) const {
  const auto begin = static_cast<uint32_t>(name.data() - source_->data());
  return {begin, static_cast<uint32_t>(begin + name.size())};
}

bool Module::enables(std::string_view extension) const {
  return std::ranges::find(directives_, extension, &Directive::name) != directives_.end();
}

const EntryPoint* Module::findEntryPoint(Stage stage, std::string_view name) const {
  const EntryPoint* found = nullptr;
  for (const EntryPoint& entry : entryPoints_) {
    if (entry.stage != stage || (!name.empty() && entry.name != name)) continue;
    if (found) return nullptr;
    found = &entry;
  }
  return found;
}

}  // namespace framescope::wgsl
