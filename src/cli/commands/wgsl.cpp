#include "base/json.hpp"
#include "base/terminal.hpp"
#include "cli/shared_options.hpp"
#include "wgsl/profile/counting_forms.hpp"
#include "wgsl/reflection_json.hpp"

namespace framescope::cli {

namespace {

struct WgslSettings {
  std::vector<std::filesystem::path> files;
  bool counting = false;
  bool json = false;
};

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
  if (const wgsl::Attribute* size = entry.function->attribute("workgroup_size")) {
    for (const wgsl::Expr* axis : size->args) {
      const std::optional<wgsl::Scalar> value = module.evaluate(*axis);
      text += (axis == size->args[0] ? ", workgroup size " : " × ") + (value ? std::to_string(value->integer) : "?");
    }
  }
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

std::string describeModule(const wgsl::Module& module) {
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

Json countingJson(const wgsl::Module& module) {
  Json forms = Json::array();
  for (const wgsl::EntryPoint& entry : module.entryPoints()) {
    for (const wgsl::CountingOptions& options : countingForms(module, entry)) {
      const wgsl::CountingShader shader = addCounting(module, entry, options);
      forms.push_back({{"of", entry.name},
                       {"method", options.blended ? "blending" : "atomics"},
                       {"entryPoint", shader.entryPoint},
                       {"source", shader.source}});
    }
  }
  return forms;
}

ExitStatus checkShaders(const WgslSettings& settings) {
  Json files = Json::array();
  bool allValid = true;
  for (const std::filesystem::path& path : settings.files) {
    const wgsl::Module module(readTextFile(path, wgsl::Module::kMaxSourceSize));
    const std::string name = pathText(path);
    allValid = allValid && module.valid();
    if (!module.valid()) fmt::print(stderr, "{}", printableLines(module.errorText(name)));
    const Json counting = settings.counting ? countingJson(module) : Json::array();
    if (settings.json) {
      Json& file = files.emplace_back(Json{{"file", name}});
      file.update(reflectionJson(module));
      if (settings.counting) file["counting"] = counting;
    } else if (settings.counting) {
      for (const Json& form : counting) printOut(printableLines(form["source"].get<std::string>()));
    } else if (module.valid()) {
      printOut(printable(name) + ": valid\n" + printableLines(describeModule(module)));
    }
  }
  if (settings.json) printJson({{"valid", allValid}, {"files", std::move(files)}});
  return allValid ? ExitStatus::Done : ExitStatus::BadInput;
}

}  // namespace

void wgslCommand(Command& command) {
  auto& settings = command.settings<WgslSettings>();
  command.summary("Check and reflect WGSL shaders")
      .details(
          "Lists each shader's entry points, the bindings that each uses, overrides and struct layouts. The exit "
          "status is 2 if a shader has an error. Uniformity and pointer aliasing are left to the browser.")
      .example("wgsl lighting.wgsl sky.wgsl", "check two shaders")
      .example("wgsl lighting.wgsl --json", "its reflection, for a script");
  command.positional("FILE", settings.files, "WGSL source");
  command.flag("--counting", settings.counting, "Print the counting shaders that `shader` would run");
  addJsonFlag(command, settings.json);
  command.run([&] { return checkShaders(settings); });
}

}  // namespace framescope::cli
