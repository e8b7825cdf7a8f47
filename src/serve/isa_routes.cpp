// Machine code for the shader explorer. Each question has a browser of its own, which ends before anything is timed.

#include "base/json.hpp"
#include "report/isa/machine_code.hpp"
#include "serve/edited_stage.hpp"

namespace framescope::serve {
namespace {

/// The first is this machine's own.
constexpr std::pair<std::string_view, std::string_view> kOfferedChips[] = {{"", ""},
                                                                           {"navi21", "Radeon RX 6800"},
                                                                           {"navi31", "Radeon RX 7900"},
                                                                           {"navi10", "Radeon RX 5700"},
                                                                           {"vangogh", "Steam Deck"},
                                                                           {"polaris10", "Radeon RX 580"},
                                                                           {"tgl", "Iris Xe"},
                                                                           {"dg2", "Arc A770"}};

Json usableChips() {
  Json chips = Json::array();
  std::string cure;
  for (const auto& [arch, product] : kOfferedChips) {
    try {
      const native::Driver driver{std::string(arch)};
      chips.push_back(
          {{"arch", arch}, {"name", arch.empty() ? driver.device() : fmt::format("{} ({})", product, arch)}});
    } catch (const Error& error) {
      if (error.status() == ExitStatus::Interrupted) throw;
      if (cure.empty() && !arch.empty()) cure = error.what();
    }
  }
  if (chips.empty()) throw inputError("{}", cure);
  return {{"chips", std::move(chips)}};
}

Json compiledJson(const browser::Options& options, const std::string& arch, const webgpu::Model& model,
                  const frame::Event& event, const std::optional<frame::Revision>& revision) {
  try {
    return report::machineCodeJson(model, native::MachineCodeSession(options, arch).compile(model, event, revision));
  } catch (const Error& error) {
    if (error.status() != ExitStatus::BrowserFailed) throw;
    // The queue would take that for the death of the replay browser.
    throw inputError("{}", error.what());
  }
}

}  // namespace

void addIsaRoutes(Routes& routes, Workspace& workspace) {
  routes["GET /chips"] = [&workspace](const Question& question) {
    return jsonAnswer(
        *workspace.jobs.ask(question, {"chips", "Looking for drivers"}, [](Gpu&) { return usableChips(); }));
  };
  routes["POST /isa"] = [&workspace](const Question& question) {
    const webgpu::Model& model = workspace.model;
    const EditedStage stage(workspace, question);
    const frame::Event& event = stage.event;
    const auto revision = question.body().empty() ? std::nullopt : std::optional(stage.revise(question.body()));
    const webgpu::Shaders shaders = shadersOf(model, event, revision ? &revision->change : nullptr);
    const std::string arch = question.text("arch");
    JobSpec spec{fmt::format("isa {} {}", event.id, arch), "Compiling to machine code"};
    for (const shader::StageCode& code : shaders.stages) spec.key += " " + hashOf(asBytes(code.source)).hex();
    return jsonAnswer(*workspace.jobs.ask(question, spec, [&model, &event, arch, revision](Gpu& gpu) {
      return compiledJson(gpu.options(), arch, model, event, revision);
    }));
  };
}

}  // namespace framescope::serve
