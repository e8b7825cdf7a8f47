#include "shader/wgsl/reflection.hpp"

#include "base/json.hpp"
#include "shader/wgsl/profile/counting_forms.hpp"

namespace framescope::wgsl {
namespace {

std::vector<results::IoVariable> reflectIo(const std::vector<IoVariable>& variables) {
  std::vector<results::IoVariable> list;
  list.reserve(variables.size());
  for (const IoVariable& each : variables) {
    list.push_back({std::string(each.name), typeName(each.type), each.location, each.blendSource,
                    std::string(each.builtin), std::string(each.interpolation), std::string(each.sampling)});
  }
  return list;
}

std::vector<results::DeclaredBinding> reflectBindings(const std::vector<Binding>& bindings) {
  std::vector<results::DeclaredBinding> list;
  for (const auto& [group, binding, variable] : bindings) {
    const Type* type = variable->type;
    list.push_back(
        {group, binding, std::string(variable->name), std::string(spaceName(variable->space)), typeName(type)});
    if (variable->space != AddressSpace::Handle)
      list.back().boundMemory = {std::string(accessName(variable->access)), type->size, type->runtimeSized};
  }
  return list;
}

/// Null where an override has no default.
results::Raw reflectConstant(const Module& module, const Expr* expr) {
  const std::optional<Scalar> value = expr ? module.evaluate(*expr) : std::nullopt;
  if (!value) return nullptr;
  if (expr->type->is(TypeKind::Bool)) return results::raw(value->integer != 0);
  return results::raw(expr->type->isFloat() ? Json(value->real) : Json(value->integer));
}

results::EntryPoint reflectEntryPoint(const Module& module, const EntryPoint& entry) {
  results::EntryPoint result{std::string(entry.name), std::string(stageName(entry.stage)), reflectIo(entry.inputs),
                             reflectIo(entry.outputs), reflectBindings(entry.bindings)};
  const Attribute* size = entry.function->attribute("workgroup_size");
  for (size_t axis = 0; size && axis < 3; ++axis)
    result.workgroupSize.push_back(axis < size->args.size() ? reflectConstant(module, size->args[axis])
                                                            : results::raw(1));
  return result;
}

results::DeclarationsStruct reflectStruct(const Type& type) {
  results::DeclarationsStruct result{std::string(type.name), type.size, type.align};
  for (const Member& member : type.members) {
    result.members.push_back({std::string(member.name), typeName(member.type), member.offset, member.size});
    if (member.type->is(TypeKind::Array) || member.type->is(TypeKind::Matrix))
      result.members.back().stride = member.type->stride();
  }
  return result;
}

}  // namespace

std::vector<results::Diagnostic> locatedErrors(std::string_view source, std::span<const Diagnostic> errors) {
  const LineIndex lines(source);
  std::vector<results::Diagnostic> list;
  for (const Diagnostic& error : errors) {
    const Position at = lines.position(error.range.begin);
    list.push_back({at.line, at.column, error.message});
  }
  return list;
}

results::Declarations declarationsOf(const Module& module) {
  results::Declarations result{.bindings = reflectBindings(module.bindings())};
  for (const EntryPoint& entry : module.entryPoints()) result.entryPoints.push_back(reflectEntryPoint(module, entry));
  for (const Decl* decl : module.declarations()) {
    if (decl->kind == DeclKind::Struct) result.structs.push_back(reflectStruct(*decl->type));
    if (decl->kind != DeclKind::Override) continue;
    result.overrides.push_back(
        {std::string(decl->name), typeName(decl->type), reflectConstant(module, decl->initializer)});
    if (const Attribute* id = decl->attribute("id")) result.overrides.back().id = id->number;
  }
  return result;
}

std::vector<results::CountingForm> countingSources(const Module& module) {
  std::vector<results::CountingForm> forms;
  for (const EntryPoint& entry : module.entryPoints()) {
    for (const CountingOptions& options : countingForms(module, entry)) {
      const CountingShader shader = addCounting(module, entry, options);
      forms.push_back(
          {std::string(entry.name), options.blended ? "blending" : "atomics", shader.entryPoint, shader.source});
    }
  }
  return forms;
}

}  // namespace framescope::wgsl
