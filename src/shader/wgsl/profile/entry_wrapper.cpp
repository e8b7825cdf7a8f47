#include "shader/wgsl/profile/entry_wrapper.hpp"

namespace framescope::wgsl {

EntryWrapper::EntryWrapper(const EntryPoint& entry, const GeneratedNames& names, const VertexFetch& vertices)
    : entry_(entry), names_(names) {
  if (entry.stage == Stage::Vertex) {
    fetchArguments(vertices);
    return;
  }
  for (const Decl* parameter : entry.function->children) {
    parameters_ += fmt::format("{}$in_{}: {}, ", copied(parameter->attributes), parameter->name,
                               names_.text(parameter->typeExpr->range));
    arguments_ += fmt::format("$in_{}, ", parameter->name);
  }
}

void EntryWrapper::fetchArguments(const VertexFetch& vertices) {
  for (const Decl* parameter : entry_.function->children) {
    std::string values;
    for (const IoVariable& input : entry_.inputs) {
      if (input.parameter == parameter) values += fetchedInput(vertices, input) + ", ";
    }
    const bool isStruct = parameter->type->is(TypeKind::Struct);
    arguments_ += isStruct ? fmt::format("{}({}), ", names_.text(parameter->typeExpr->range), values) : values;
  }
  parameters_ = "@builtin(global_invocation_id) $id: vec3u, @builtin(num_workgroups) $groups: vec3u, ";
  // The buffer is named even if there is nothing to fetch, so that an automatic layout has it.
  opening_ =
      fmt::format("  _ = &$vertices;\n  let $number = $id.y * $groups.x * {}u + $id.x;\n", kVertexWorkgroupSize) +
      vertexNumbering(vertices);
}

std::string EntryWrapper::copied(std::span<const Attribute> attributes) const {
  std::string text;
  for (const Attribute& attribute : attributes) text += names_.text(attribute.range) + " ";
  return text;
}

std::string EntryWrapper::builtin(std::string_view name, std::string_view type) {
  if (const IoVariable* input = entry_.input(name)) {
    const Decl& parameter = *input->parameter;
    return parameter.type->is(TypeKind::Struct) ? fmt::format("$in_{}.{}", parameter.name, input->name)
                                                : fmt::format("$in_{}", parameter.name);
  }
  const std::string parameter = fmt::format("@builtin({0}) ${0}: {1}, ", name, type);
  if (parameters_.find(parameter) == std::string::npos) parameters_ += parameter;
  return fmt::format("${}", name);
}

std::string EntryWrapper::ownResult() const {
  const Decl& function = *entry_.function;
  if (!function.typeExpr || entry_.stage != Stage::Fragment) return "";
  return " -> " + copied(function.returnAttributes) + names_.text(function.typeExpr->range);
}

std::string EntryWrapper::text(std::string_view result, std::string_view body) const {
  const std::string stage = entry_.stage == Stage::Vertex
                                ? fmt::format("@compute @workgroup_size({}) ", kVertexWorkgroupSize)
                                : copied(entry_.function->attributes);
  return fmt::format("{}fn $main({}){} {{\n{}{}}}\n", stage, parameters_, result, opening_, body);
}

}  // namespace framescope::wgsl
