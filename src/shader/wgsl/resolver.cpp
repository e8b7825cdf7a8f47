#include "shader/wgsl/resolver.hpp"

#include <algorithm>

namespace framescope::wgsl {
namespace {

constexpr std::string_view kExtensions =
    "f16 clip_distances dual_source_blending subgroups subgroup_size_control primitive_index atomic_vec2u_min_max "
    "chromium_disable_uniformity_analysis";

constexpr std::string_view kLanguageFeatures =
    "readonly_and_readwrite_storage_textures packed_4x8_integer_dot_product unrestricted_pointer_parameters "
    "pointer_composite_access uniform_buffer_standard_layout subgroup_id subgroup_uniformity texture_and_sampler_let "
    "texture_formats_tier1 linear_indexing immediate_address_space fragment_depth swizzle_assignment buffer_view "
    "texel_buffers sized_binding_array chromium_print";

std::span<const Decl*> distinctUses(Arena& arena, std::vector<const Decl*>& uses) {
  std::sort(uses.begin(), uses.end(), [](const Decl* a, const Decl* b) { return a->index < b->index; });
  uses.erase(std::unique(uses.begin(), uses.end()), uses.end());
  return arena.copy<const Decl*>(uses);
}

}  // namespace

Resolver::Resolver(const SyntaxTree& tree, Arena& arena)
    : tree_(tree),
      arena_(arena),
      bound_(tree.symbolCount),
      predeclared_(tree.symbolCount),
      progress_(tree.declarations.size()) {}

std::vector<const Decl*> Resolver::resolve(std::vector<Diagnostic>& diagnostics) {
  const auto attempt = [&](const auto& step) {
    try {
      step();
    } catch (const SourceError& error) {
      if (diagnostics.size() < kMaxDiagnostics) diagnostics.push_back(error.diagnostic);
      leaveScope(0);
      shortCircuited_ = false;
    }
  };
  attempt([&] {
    checkDirectives();
    for (Decl* decl : tree_.declarations) {
      if (decl->kind == DeclKind::Assertion) continue;
      if (std::exchange(bound_[decl->symbol], decl)) fail(decl->nameRange, "'{}' is already declared", decl->name);
    }
    for (Decl* decl : tree_.declarations) global(*decl);
  });
  if (!diagnostics.empty()) return {};

  for (Decl* decl : tree_.declarations) {
    if (decl->kind != DeclKind::Function) continue;
    uses_.assign(decl->uses.begin(), decl->uses.end());
    attempt([&] { functionBody(*decl); });
    decl->uses = distinctUses(arena_, uses_);
  }
  std::vector<const Decl*> order;
  if (diagnostics.empty()) attempt([&] { order = dependencyOrder(); });
  for (const Decl* decl : order) {
    for (const Decl* used : decl->uses) tree_.declarations[decl->index]->effects |= used->effects;
  }
  return order;
}

void Resolver::checkDirectives() {
  for (const Directive& directive : tree_.directives) {
    if (hasWord(directive.isEnable ? kExtensions : kLanguageFeatures, directive.name)) continue;
    fail(directive.range, "framescope does not know the {} '{}'", directive.isEnable ? "extension" : "language feature",
         directive.name);
  }
}

void Resolver::requireExtension(std::string_view name, const Expr& user) const {
  for (const Directive& directive : tree_.directives) {
    if (directive.name == name || (name == "subgroups" && directive.name == "subgroup_size_control")) return;
  }
  fail(user.range, "'{}' needs 'enable {};'", user.name, name);
}

/// Depth first without recursion, since a chain of calls can be as long as the file.
std::vector<const Decl*> Resolver::dependencyOrder() const {
  std::vector<const Decl*> order;
  std::vector<Progress> progress(tree_.declarations.size());
  std::vector<std::pair<const Decl*, size_t>> path;
  const auto enter = [&](const Decl* decl) {
    if (progress[decl->index] == Progress::Resolving) fail(decl->nameRange, "'{}' calls itself", decl->name);
    if (progress[decl->index] == Progress::Done) return;
    progress[decl->index] = Progress::Resolving;
    path.emplace_back(decl, 0);
  };
  for (const Decl* root : tree_.declarations) {
    for (enter(root); !path.empty();) {
      auto& [decl, next] = path.back();
      if (next < decl->uses.size()) {
        enter(decl->uses[next++]);
        continue;
      }
      progress[decl->index] = Progress::Done;
      order.push_back(decl);
      path.pop_back();
    }
  }
  return order;
}

void Resolver::global(Decl& decl) {
  Progress& progress = progress_[decl.index];
  if (progress == Progress::Done) return;
  if (progress == Progress::Resolving) fail(decl.nameRange, "'{}' depends on itself", decl.name);
  progress = Progress::Resolving;
  const DepthGuard guard(depth_, kMaxDepth, decl.nameRange);
  std::vector<const Decl*> outerUses = std::exchange(uses_, {});
  const bool outerShortCircuited = std::exchange(shortCircuited_, false);
  declaration(decl);
  decl.uses = distinctUses(arena_, uses_);
  uses_ = std::move(outerUses);
  shortCircuited_ = outerShortCircuited;
  progress = Progress::Done;
}

const Decl* Resolver::lookUp(const Expr& name) {
  Decl* decl = bound_[name.symbol];
  if (!decl) return nullptr;
  if (!name.templateArgs.empty()) fail(name.range, "'{}' takes no template arguments", name.name);
  if (decl->global) {
    global(*decl);
    uses_.push_back(decl);
    if (predeclared_[name.symbol]) hidingNames_.push_back(&name);
  }
  return decl;
}

const Predeclared& Resolver::predeclared(const Expr& name) {
  const Predeclared*& known = predeclared_[name.symbol];
  if (!known) known = findPredeclared(name.name);
  if (!known) fail(name.range, "'{}' is not declared", name.name);
  return *known;
}

void Resolver::declareLocal(Decl& decl) {
  Decl* hidden = bound_[decl.symbol];
  if (hidden && !hidden->global && hidden->index >= scopeStart_) {
    fail(decl.nameRange, "'{}' is already declared", decl.name);
  }
  decl.index = static_cast<uint32_t>(locals_.size());
  locals_.push_back({decl.symbol, hidden});
  bound_[decl.symbol] = &decl;
}

void Resolver::leaveScope(size_t mark) {
  for (; locals_.size() > mark; locals_.pop_back()) bound_[locals_.back().symbol] = locals_.back().hidden;
}

}  // namespace framescope::wgsl
