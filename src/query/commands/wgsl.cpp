#include <fmt/ranges.h>

#include "base/terminal.hpp"
#include "query/command.hpp"
#include "shader/wgsl/module_text.hpp"
#include "shader/wgsl/reflection.hpp"
#include "shader/wgsl/validate/validate.hpp"

namespace framescope::query {

namespace {

struct WgslSettings {
  std::vector<std::filesystem::path> files;
  bool counting = false;
};

ExitStatus checkShaders(const WgslSettings& settings, const Reply& reply) {
  results::Reflected result{true, {std::begin(wgsl::kNotChecked), std::end(wgsl::kNotChecked)}};
  bool anyValid = false;
  for (const std::filesystem::path& path : settings.files) {
    const wgsl::Module module(readTextFile(path, shader::kMaxSourceSize));
    const std::vector<shader::Diagnostic> errors = creationErrors(module);
    results::ShaderFile file{pathText(path), errors.empty(), wgsl::locatedErrors(module.source(), errors)};
    for (const shader::Diagnostic& error : errors)
      fmt::print(stderr, "{}", printableLines(formatDiagnostic(error, module.source(), file.file)));
    if (file.valid) file.declarations = declarationsOf(module);
    if (settings.counting) file.counting = countingSources(module);
    // Each file is told at once, so that its errors stand beside it.
    if (!reply.json && file.counting) {
      for (const results::CountingForm& form : *file.counting) reply.write(printableLines(form.source));
    } else if (!reply.json && file.valid) {
      reply.write(printable(file.file) + ": valid\n" + printableLines(moduleText(module)));
    }
    result.valid = result.valid && file.valid;
    anyValid = anyValid || file.valid;
    result.files.push_back(std::move(file));
  }
  reply.give(result, [&]() -> std::string {
    if (!anyValid || settings.counting) return "";
    return fmt::format("\nNot checked, so a browser may still refuse a valid shader for: {}.\n",
                       fmt::join(result.notChecked, "; "));
  });
  return result.valid ? ExitStatus::Done : ExitStatus::BadInput;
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
  command.run([&](const Reply& reply) { return checkShaders(settings, reply); });
}

}  // namespace framescope::query
