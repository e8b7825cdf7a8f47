#include "base/json.hpp"
#include "cli/replaying.hpp"
#include "cli/shared_options.hpp"
#include "frame/revision.hpp"
#include "report/isa/machine_code.hpp"
#include "report/shader/profile_json.hpp"
#include "webgpu/rewrite/shaders.hpp"

namespace framescope::cli {
namespace {

struct IsaSettings {
  std::filesystem::path file;
  EventId event = 0;
  std::string arch;
  std::optional<shader::Stage> stage;
  std::filesystem::path replacement;
  std::filesystem::path profile;
  bool brief = false;
  browser::Options browser;
  bool json = false;
};

Error noLineProfile(const std::filesystem::path& path) {
  return inputError("{} is no line profile. `framescope shader --json` prints one", pathText(path));
}

Json readLineProfile(const std::filesystem::path& path) {
  Json profile = Json::parse(readTextFile(path), nullptr, false);
  if (!profile.is_object()) throw noLineProfile(path);
  return profile;
}

/// The machine code stands without the counts, so a frame that cannot be replayed here only loses those.
void addLineCounts(native::MachineCode& code, browser::Browser& browser, const webgpu::Model& model,
                   const std::optional<frame::Revision>& revision, std::optional<shader::Stage> stage,
                   Progress& progress) {
  try {
    const frame::ShaderProfile profile = webgpu::makeBackend(browser)->profileShaders(
        model, model.event(code.event), revision, {}, {.stage = stage, .checks = 0, .budgetSeconds = 0}, progress);
    matchLineProfile(code, report::shaderProfileJson(model, profile));
  } catch (const frame::ReplayError& error) {
    code.warnings.push_back(fmt::format("lines have no counts, since {}", error.what()));
  }
}

ExitStatus showMachineCode(const IsaSettings& settings) {
  const webgpu::OpenCapture capture(settings.file);
  const webgpu::Model& model = capture.model();
  const frame::Event& event = model.event(settings.event);
  webgpu::Shaders own = webgpu::shadersOf(model, event);
  const std::optional<shader::Stage> stage = settings.stage ? std::optional(own[*settings.stage].stage) : std::nullopt;
  const bool revised = !settings.replacement.empty();
  std::optional<frame::Revision> revision;
  if (revised)
    revision = model.revise(event, readTextFile(settings.replacement, wgsl::Module::kMaxSourceSize),
                            pathText(settings.replacement), stage);
  const Json profile = settings.profile.empty() ? Json() : readLineProfile(settings.profile);

  native::MachineCodeSession session(settings.browser, settings.arch);
  Progress progress("Compiling");
  std::optional<native::MachineCode> original;
  if (revised) original = session.compile(model, event);
  native::MachineCode code;
  try {
    code = session.compile(model, event, revision);
  } catch (const frame::ReplayError& error) {
    if (!revised) throw;
    throw inputError("the edited shader does not compile, or does not fit the pipeline:\n{}", error.what());
  }
  if (!profile.is_null()) {
    try {
      matchLineProfile(code, profile);
    } catch (const Json::exception&) {
      throw noLineProfile(settings.profile);
    }
  } else if (!settings.brief) {
    addLineCounts(code, session.browser(), model, revision, stage, progress);
  }
  progress.finish();
  std::erase_if(code.stages, [&](const native::Executable& each) { return stage && each.source.stage != stage; });
  for (const std::string& warning : code.warnings) warn(warning);

  if (settings.json) {
    Json json = report::machineCodeJson(model, code, !settings.brief);
    if (original) json["original"] = report::machineCodeJson(model, *original, false)["stages"];
    printJson(json);
  } else {
    printOut((settings.brief ? "" : report::listingText(code)) +
             report::machineCodeText(model, code, original ? &*original : nullptr));
  }
  return ExitStatus::Done;
}

}  // namespace

void isaCommand(Command& command) {
  auto& settings = command.settings<IsaSettings>();
  command.summary("Show the machine code of a draw's or dispatch's shaders, with registers, spills and occupancy")
      .details(
          "A driver compiles the SPIR-V and pipeline state that the browser really makes: this machine's own "
          "driver, or with --arch Mesa's for a chip that need not be here.")
      .example("isa app.fscope --event 17", "on this machine's GPU")
      .example("isa app.fscope --event 17 --arch navi21", "an estimate for a Radeon RX 6800")
      .example("isa app.fscope --event 17 --arch navi21 --replace new.wgsl --brief", "what an edit does to registers");
  command.positional("FILE", settings.file, "A capture");
  command.option("--event", "ID", settings.event, "A draw or dispatch, as `events` numbers them").required();
  command.option("--arch", "NAME", settings.arch, "A chip, such as navi21, navi31, vega10 or tgl");
  addStageOption(command, settings.stage);
  command.option("--replace", "NEW.wgsl", settings.replacement, "Show this edit, against the original");
  command.option("--profile", "FILE.json", settings.profile,
                 "Take the counts of lines from what `shader --json` printed, instead of replaying");
  command.flag("--brief", settings.brief, "Only the figures, without the instructions");
  addJsonFlag(command, settings.json);
  addBrowserOptions(command, settings.browser);
  command.run([&] { return showMachineCode(settings); });
}

}  // namespace framescope::cli
