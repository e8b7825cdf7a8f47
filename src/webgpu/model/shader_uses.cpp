#include "webgpu/model/shader_uses.hpp"

#include <algorithm>
#include <set>

namespace framescope::webgpu {
namespace {

using wgsl::Decl;
using wgsl::Expr;
using wgsl::TypeKind;
using Usages = std::unordered_map<const Decl*, ShaderUsage>;

/// The variable or parameter that a texture or sampler comes from, through any `let` and binding array.
const Decl* handleOf(const Expr& expr) {
  const Expr* part = &expr;
  while (part->left || part->decl->kind == wgsl::DeclKind::Let)
    part = part->left ? part->left : part->decl->initializer;
  return part->decl;
}

const Expr* rootOf(const Expr* place) {
  while (place->left) place = place->left;
  return place;
}

void noteTextureCall(const Expr& call, Usages& usages) {
  const auto texture =
      std::ranges::find_if(call.args, [](const Expr* arg) { return arg->type && arg->type->is(TypeKind::Texture); });
  if (texture == call.args.end()) return;
  ShaderUsage& usage = usages[handleOf(**texture)];
  usage.loaded |= call.name == "textureLoad";
  usage.changes |= call.name == "textureStore";
  usage.measured |= call.name == "textureDimensions";
  const wgsl::Type& type = *(*texture)->type;
  for (const Expr* arg : call.args) {
    if (!arg->type || !arg->type->is(TypeKind::Sampler)) continue;
    usage.sampled = true;
    usages[handleOf(*arg)].unfilterable |=
        type.texture.kind == wgsl::TextureKind::Depth || (type.element && type.element->isInteger());
  }
}

/// By variable or parameter. Callees come first, so what a function does with a parameter is known at each call of it.
Usages handleUsages(const wgsl::Module& module, const wgsl::EntryPoint& entry) {
  Usages usages;
  std::set<const Expr*> onlyRead, neverRead;
  const auto visit = [&](const Expr& expr) {
    // Whatever has its address taken may be written, unless that is only to read it.
    if (expr.kind == wgsl::ExprKind::Unary && expr.name == "&" && !onlyRead.contains(&expr))
      usages[rootOf(&expr)->decl].changes = true;
    if (expr.kind == wgsl::ExprKind::Name && !neverRead.contains(&expr)) usages[expr.decl].fetched = true;
    if (expr.kind != wgsl::ExprKind::Call) return;
    if (expr.name == "arrayLength" || expr.name == "atomicLoad") onlyRead.insert(expr.args.begin(), expr.args.end());
    const Decl* callee = calleeOf(expr);
    if (!callee && (expr.name == "arrayLength" || expr.name == "atomicStore")) neverRead.insert(rootOf(expr.args[0]));
    if (!callee) return noteTextureCall(expr, usages);
    for (size_t index = 0; index < expr.args.size(); ++index) {
      if (!expr.args[index]->type->isHandle()) continue;
      const ShaderUsage inside = usages[callee->children[index]];
      usages[handleOf(*expr.args[index])] |= inside;
    }
  };
  for (const Decl* declaration : module.declarations()) {
    if (!declaration->body || std::ranges::find(entry.uses, declaration) == entry.uses.end()) continue;
    wgsl::walk(static_cast<const wgsl::Stmt*>(declaration->body), [&](const wgsl::Stmt& statement) {
      if (statement.target) usages[rootOf(statement.target)->decl].changes = true;
      if (statement.target && statement.op == wgsl::Tok::Assign) neverRead.insert(rootOf(statement.target));
      wgsl::walk(static_cast<const Expr*>(statement.target), visit);
      wgsl::walk(valueOf(statement), visit);
    });
  }
  return usages;
}

}  // namespace

ShaderUsage& ShaderUsage::operator|=(const ShaderUsage& other) {
  for (bool ShaderUsage::*flag : {&ShaderUsage::beforeRaster, &ShaderUsage::writes, &ShaderUsage::changes,
                                  &ShaderUsage::fetched, &ShaderUsage::sampled, &ShaderUsage::loaded,
                                  &ShaderUsage::measured, &ShaderUsage::storage, &ShaderUsage::unfilterable}) {
    this->*flag |= other.*flag;
  }
  return *this;
}

StageShader ShaderUses::stage(ObjectId pipeline, Stage stage) {
  const auto state = stageOf(model_.descriptor<gpu::Pipeline>(pipeline), stage);
  if (!state) return {};
  auto found = modules_.find(state.module());
  if (found == modules_.end())
    found = modules_.try_emplace(state.module(), std::string(model_.descriptor(state.module()).code())).first;
  return {&found->second, found->second.findEntryPoint(stage, state.entryPoint())};
}

const ShaderUses::PipelineUses& ShaderUses::ofPipeline(ObjectId pipeline) {
  const auto [found, isNew] = pipelines_.try_emplace(pipeline);
  PipelineUses& uses = found->second;
  if (!isNew) return uses;
  for (const Stage each : {Stage::Vertex, Stage::Fragment, Stage::Compute}) {
    const auto [module, entry] = stage(pipeline, each);
    if (module && !entry) uses.readable = false;
    if (!entry) continue;
    Usages usages = handleUsages(*module, *entry);
    for (const auto& [group, binding, variable] : entry->bindings) {
      ShaderUsage usage = usages[variable];
      usage.beforeRaster = each == Stage::Vertex;
      usage.storage =
          variable->type->is(TypeKind::Texture) && variable->type->texture.kind == wgsl::TextureKind::Storage;
      usage.writes = (usage.storage ? variable->type->access : variable->access) != wgsl::Access::Read &&
                     (usage.storage || variable->space == wgsl::AddressSpace::Storage);
      uses.bindings[{group, binding}] |= usage;
    }
  }
  return uses;
}

std::vector<BindingUse> ShaderUses::of(const Event& event) {
  std::vector<BindingUse> used;
  if (!model_.findCreation(model_.pipeline(event))) return used;
  const PipelineUses& uses = ofPipeline(model_.pipeline(event));
  for (const Binding& binding : model_.bindings(event)) {
    if (!uses.readable) {
      used.push_back({binding,
                      {.beforeRaster = true,
                       .writes = binding.mayWrite,
                       .changes = binding.mayWrite,
                       .fetched = true,
                       .sampled = true,
                       .loaded = true,
                       .storage = binding.mayWrite,
                       .unfilterable = true}});
    } else if (const auto found = uses.bindings.find({binding.group, binding.binding}); found != uses.bindings.end()) {
      used.push_back({binding, found->second});
    }
  }
  return used;
}

}  // namespace framescope::webgpu
