#include <fmt/format.h>

#include "base/json.hpp"
#include "base/terminal.hpp"
#include "cli/shared_options.hpp"
#include "report/shader/module_text.hpp"
#include "shader/wgsl/profile/counting_forms.hpp"
#include "shader/wgsl/reflection_json.hpp"
#include "shader/wgsl/validate/validate.hpp"

namespace framescope::cli {

namespace {

struct WgslSettings {
  std::vector<std::filesystem::path> files;
  bool counting = false;
  bool json = false;
};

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
  bool allValid = true, anyValid = false;
  for (const std::filesystem::path& path : settings.files) {
    const wgsl::Module module(readTextFile(path, wgsl::Module::kMaxSourceSize));
    const std::string name = pathText(path);
    const std::vector<shader::Diagnostic> errors = creationErrors(module);
    allValid = allValid && errors.empty();
    anyValid = anyValid || errors.empty();
    for (const shader::Diagnostic& error : errors)
      fmt::print(stderr, "{}", printableLines(formatDiagnostic(error, module.source(), name)));
    const Json counting = settings.counting ? countingJson(module) : Json::array();
    if (settings.json) {
      Json& file = files.emplace_back(Json{{"file", name}});
      file.update(reflectionJson(module));
      if (settings.counting) file["counting"] = counting;
    } else if (settings.counting) {
      for (const Json& form : counting) printOut(printableLines(form["source"].get<std::string>()));
    } else if (errors.empty()) {
      printOut(printable(name) + ": valid\n" + printableLines(report::moduleText(module)));
    }
  }
  if (settings.json) {
    printJson({{"valid", allValid}, {"notChecked", wgsl::kNotChecked}, {"files", std::move(files)}});
  } else if (anyValid && !settings.counting) {
    printOut(fmt::format("\nNot checked, so a browser may still refuse a valid shader for: {}.\n",
                         fmt::join(wgsl::kNotChecked, "; ")));
  }
  return allValid ? ExitStatus::Done : ExitStatus::BadInput;
}

}  // namespace

void wgslCommand(Command& command) {
  auto& settings = command.settings<WgslSettings>();
  command.summary("Check and reflect WGSL shaders")
      .details(
          "Lists each shader's entry points, the bindings that each uses, overrides and struct layouts. The exit "
          "status is 2 if a shader has an error. Uniformity, and the features and limits of a device, are left to the "
          "browser.")
      .example("wgsl lighting.wgsl sky.wgsl", "check two shaders")
      .example("wgsl lighting.wgsl --json", "its reflection, for a script");
  command.positional("FILE", settings.files, "WGSL source");
  command.flag("--counting", settings.counting, "Print the counting shaders that `shader` would run");
  addJsonFlag(command, settings.json);
  command.run([&] { return checkShaders(settings); });
}

}  // namespace framescope::cli
