#include "shader/wgsl/module_text.hpp"

#include <fmt/format.h>

#include "shader/wgsl/types.hpp"

namespace framescope::wgsl {
namespace {

std::string describeIo(const std::vector<IoVariable>& variables, std::string_view side) {
  std::string text;
  for (const IoVariable& variable : variables) {
    const std::string place = variable.location ? fmt::format("@location({})", *variable.location)
                                                : fmt::format("@builtin({})", variable.builtin);
    text += fmt::format("    {:<5}{} {}{}{}\n", side, place, variable.name, variable.name.empty() ? "" : ": ",
                        typeName(variable.type));
  }
  return text;
}

std::string describeEntryPoint(const Module& module, const EntryPoint& entry) {
  std::string text = fmt::format("  {} {}", stageName(entry.stage), entry.name);
  if (entry.stage == Stage::Compute) text += ", workgroup size " + workgroupSizeText(module, entry);
  text += "\n" + describeIo(entry.inputs, "in") + describeIo(entry.outputs, "out");
  for (const auto& [group, binding, variable] : entry.bindings) {
    text += fmt::format("    uses @group({}) @binding({}) {}: {}", group, binding, variable->name,
                        typeName(variable->type));
    if (variable->space != AddressSpace::Handle) {
      text += fmt::format(" ({}, {}, {}{} bytes)", spaceName(variable->space), accessName(variable->access),
                          variable->type->runtimeSized ? "at least " : "", variable->type->size);
    }
    text += "\n";
  }
  return text;
}

}  // namespace

std::string moduleText(const Module& module) {
  std::string text;
  for (const EntryPoint& entry : module.entryPoints()) text += describeEntryPoint(module, entry);
  for (const Decl* decl : module.declarations()) {
    if (decl->kind == DeclKind::Override) text += fmt::format("  override {}: {}\n", decl->name, typeName(decl->type));
    if (decl->kind != DeclKind::Struct) continue;
    text += fmt::format("  struct {}, {} bytes, aligned to {}\n", decl->name, decl->type->size, decl->type->align);
    for (const Member& member : decl->type->members) {
      text += fmt::format("    {:>5} {}: {}\n", member.offset, member.name, typeName(member.type));
    }
  }
  return text;
}

std::string workgroupSizeText(const Module& module, const EntryPoint& entry, const PipelineConstants& constants) {
  const Attribute* size = entry.function->attribute("workgroup_size");
  if (!size) return {};
  std::string text;
  for (const Expr* axis : size->args) {
    const std::optional<Scalar> value = module.evaluate(*axis, constants);
    text += (text.empty() ? "" : " × ") + (value ? std::to_string(value->integer) : "?");
  }
  return text;
}

}  // namespace framescope::wgsl
