#include "shader/wgsl/reflection_json.hpp"

#include "base/json.hpp"
#include "shader/wgsl/validate/validate.hpp"

namespace framescope::wgsl {
namespace {

Json ioJson(const std::vector<IoVariable>& variables) {
  Json list = Json::array();
  for (const IoVariable& variable : variables) {
    Json& item = list.emplace_back(Json{{"name", variable.name}, {"type", typeName(variable.type)}});
    if (variable.location) item["location"] = *variable.location;
    if (variable.blendSource) item["blendSource"] = *variable.blendSource;
    if (!variable.builtin.empty()) item["builtin"] = variable.builtin;
    if (!variable.interpolation.empty()) item["interpolation"] = variable.interpolation;
    if (!variable.sampling.empty()) item["sampling"] = variable.sampling;
  }
  return list;
}

Json bindingsJson(const std::vector<Binding>& bindings) {
  Json list = Json::array();
  for (const auto& [group, binding, variable] : bindings) {
    Json& item = list.emplace_back(Json{{"group", group},
                                        {"binding", binding},
                                        {"name", variable->name},
                                        {"space", spaceName(variable->space)},
                                        {"type", typeName(variable->type)}});
    if (variable->space == AddressSpace::Handle) continue;
    item["access"] = accessName(variable->access);
    item["size"] = variable->type->size;
    item["runtimeSized"] = variable->type->runtimeSized;
  }
  return list;
}

/// Null where an override has no default.
Json constantJson(const Module& module, const Expr* expr) {
  const std::optional<Scalar> value = expr ? module.evaluate(*expr) : std::nullopt;
  if (!value) return nullptr;
  if (expr->type->is(TypeKind::Bool)) return value->integer != 0;
  return expr->type->isFloat() ? Json(value->real) : Json(value->integer);
}

Json entryPointJson(const Module& module, const EntryPoint& entry) {
  Json json{{"name", entry.name},
            {"stage", stageName(entry.stage)},
            {"inputs", ioJson(entry.inputs)},
            {"outputs", ioJson(entry.outputs)},
            {"bindings", bindingsJson(entry.bindings)}};
  if (const Attribute* size = entry.function->attribute("workgroup_size")) {
    for (size_t axis = 0; axis < 3; ++axis) {
      json["workgroupSize"].push_back(axis < size->args.size() ? constantJson(module, size->args[axis]) : Json(1));
    }
  }
  return json;
}

Json structJson(const Type& type) {
  Json members = Json::array();
  for (const Member& member : type.members) {
    Json& item = members.emplace_back(
        Json{{"name", member.name}, {"type", typeName(member.type)}, {"offset", member.offset}, {"size", member.size}});
    if (member.type->is(TypeKind::Array) || member.type->is(TypeKind::Matrix)) item["stride"] = member.type->stride();
  }
  return {{"name", type.name}, {"size", type.size}, {"align", type.align}, {"members", members}};
}

}  // namespace

Json reflectionJson(const Module& module) {
  const std::vector<Diagnostic> errors = creationErrors(module);
  Json json{{"valid", errors.empty()}, {"errors", Json::array()}};
  if (!errors.empty()) {
    const LineIndex lines(module.source());
    for (const Diagnostic& diagnostic : errors) {
      const Position at = lines.position(diagnostic.range.begin);
      json["errors"].push_back({{"line", at.line}, {"column", at.column}, {"message", diagnostic.message}});
    }
    return json;
  }
  for (const char* list : {"entryPoints", "overrides", "structs"}) json[list] = Json::array();
  json["bindings"] = bindingsJson(module.bindings());
  for (const EntryPoint& entry : module.entryPoints()) json["entryPoints"].push_back(entryPointJson(module, entry));
  for (const Decl* decl : module.declarations()) {
    if (decl->kind == DeclKind::Struct) json["structs"].push_back(structJson(*decl->type));
    if (decl->kind != DeclKind::Override) continue;
    Json& item = json["overrides"].emplace_back(Json{
        {"name", decl->name}, {"type", typeName(decl->type)}, {"default", constantJson(module, decl->initializer)}});
    if (const Attribute* id = decl->attribute("id")) item["id"] = id->number;
  }
  return json;
}

}  // namespace framescope::wgsl
