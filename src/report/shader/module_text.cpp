#include "report/shader/module_text.hpp"

#include <fmt/core.h>

#include "shader/wgsl/types.hpp"

namespace framescope::report {
namespace {

std::string describeIo(const std::vector<wgsl::IoVariable>& variables, std::string_view side) {
  std::string text;
  for (const wgsl::IoVariable& variable : variables) {
    const std::string place = variable.location ? fmt::format("@location({})", *variable.location)
                                                : fmt::format("@builtin({})", variable.builtin);
    text += fmt::format("    {:<5}{} {}{}{}\n", side, place, variable.name, variable.name.empty() ? "" : ": ",
                        typeName(variable.type));
  }
  return text;
}

std::string describeEntryPoint(const wgsl::Module& module, const wgsl::EntryPoint& entry) {
  std::string text = fmt::format("  {} {}", stageName(entry.stage), entry.name);
  if (entry.stage == shader::Stage::Compute) text += ", workgroup size " + workgroupSizeText(module, entry);
  text += "\n" + describeIo(entry.inputs, "in") + describeIo(entry.outputs, "out");
  for (const auto& [group, binding, variable] : entry.bindings) {
    text += fmt::format("    uses @group({}) @binding({}) {}: {}", group, binding, variable->name,
                        typeName(variable->type));
    if (variable->space != wgsl::AddressSpace::Handle) {
      text += fmt::format(" ({}, {}, {}{} bytes)", spaceName(variable->space), accessName(variable->access),
                          variable->type->runtimeSized ? "at least " : "", variable->type->size);
    }
    text += "\n";
  }
  return text;
}

}  // namespace

std::string moduleText(const wgsl::Module& module) {
  std::string text;
  for (const wgsl::EntryPoint& entry : module.entryPoints()) text += describeEntryPoint(module, entry);
  for (const wgsl::Decl* decl : module.declarations()) {
    if (decl->kind == wgsl::DeclKind::Override)
      text += fmt::format("  override {}: {}\n", decl->name, typeName(decl->type));
    if (decl->kind != wgsl::DeclKind::Struct) continue;
    text += fmt::format("  struct {}, {} bytes, aligned to {}\n", decl->name, decl->type->size, decl->type->align);
    for (const wgsl::Member& member : decl->type->members) {
      text += fmt::format("    {:>5} {}: {}\n", member.offset, member.name, typeName(member.type));
    }
  }
  return text;
}

std::string workgroupSizeText(const wgsl::Module& module, const wgsl::EntryPoint& entry,
                              const wgsl::PipelineConstants& constants) {
  const wgsl::Attribute* size = entry.function->attribute("workgroup_size");
  if (!size) return {};
  std::string text;
  for (const wgsl::Expr* axis : size->args) {
    const std::optional<wgsl::Scalar> value = module.evaluate(*axis, constants);
    text += (text.empty() ? "" : " × ") + (value ? std::to_string(value->integer) : "?");
  }
  return text;
}

}  // namespace framescope::report
