#include "query/machine_code.hpp"
#include "query/options.hpp"
#include "query/shader_explorer.hpp"
#include "report/isa/machine_code.hpp"

namespace framescope::query {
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
};

/// The machine code stands without the counts, so a frame that cannot be replayed here only loses those.
void countLines(native::MachineCode& code, browser::Browser& browser, const frame::OpenCapture& capture,
                const std::optional<frame::Revision>& revision, std::optional<shader::Stage> stage,
                Progress& progress) {
  try {
    const frame::Model& model = capture.model();
    const frame::ShaderOptions onlyCounting{.stage = stage, .checks = 0, .budgetSeconds = 0};
    addLineCounts(code, lineCountsOf(capture.backendIn(browser)->profileShaders(model, model.event(code.event),
                                                                                revision, {}, onlyCounting, progress)));
  } catch (const frame::ReplayError& error) {
    code.warnings.push_back(fmt::format("lines have no counts, since {}", error.what()));
  }
}

ExitStatus showMachineCode(const IsaSettings& settings, const Reply& reply) {
  const auto capture = openCapture(settings.file);
  const frame::Model& model = capture->model();
  const frame::Event& event = model.event(settings.event);
  const std::optional<frame::Revision> revision = revisionFrom(model, event, settings.replacement, settings.stage);
  const auto saved = settings.profile.empty() ? std::nullopt : std::optional(readLineCounts(settings.profile));

  native::MachineCodeSession session(settings.browser, settings.arch);
  Progress progress("Compiling");
  const auto original = revision ? std::optional(session.compile(model, event)) : std::nullopt;
  native::MachineCode code;
  try {
    code = session.compile(model, event, revision);
  } catch (const frame::ReplayError& error) {
    if (!revision) throw;
    throw inputError("the edited shader does not compile, or does not fit the pipeline:\n{}", error.what());
  }
  if (saved) {
    addLineCounts(code, *saved);
  } else if (!settings.brief) {
    countLines(code, session.browser(), *capture, revision, settings.stage, progress);
  }
  progress.finish();
  std::erase_if(code.stages,
                [&](const native::Executable& each) { return settings.stage && each.source.stage != settings.stage; });
  for (const std::string& warning : code.warnings) warn(warning);

  results::MachineCode result = report::machineCodeResult(model, code, !settings.brief);
  if (original) result.original = report::machineCodeResult(model, *original, false).stages;
  reply.give(result,
             [&] { return (settings.brief ? "" : report::listingText(code)) + report::machineCodeText(result); });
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
  command.option("--replace", "NEW.wgsl", settings.replacement, "Show this edit, against the original").namesText =
      true;
  command.option("--profile", "FILE.json", settings.profile,
                 "Take the counts of lines from what `shader --json` printed, instead of replaying");
  command.flag("--brief", settings.brief, "Only the figures, without the instructions");
  addBrowserOptions(command, settings.browser);
  command.run([&](const Reply& reply) { return showMachineCode(settings, reply); });
}

}  // namespace framescope::query
