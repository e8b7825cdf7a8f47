#include <algorithm>

#include "query/file_arguments.hpp"
#include "query/options.hpp"
#include "query/shader_explorer.hpp"
#include "report/shader/profile_result.hpp"
#include "report/shader/profile_text.hpp"

namespace framescope::query {
namespace {

using report::ShaderMetric;
using report::ShaderView;

struct ShaderSettings {
  std::filesystem::path file;
  EventId event = 0;
  std::filesystem::path replacement;
  std::filesystem::path extract;
  frame::ShaderOptions profiling;
  ShaderView view = ShaderView::Summary;
  ShaderMetric metric = ShaderMetric::Percent;
  bool recalibrate = false;
  bool noSubgroups = false;
  bool noFloatBlending = false;
  browser::Options browser;
};

ExitStatus extractShader(const ShaderSettings& settings, const frame::Model& model, const frame::Event& event,
                         const Reply& reply) {
  const std::string stage(stageName(settings.profiling.stage.value_or(model.stagesOf(event).back().stage)));
  if (!settings.replacement.empty()) throw inputError("give --extract or --replace, not both");
  refuseToOverwrite(settings.file, settings.extract);
  writeFile(settings.extract, asBytes(stageOf(model, event, stage).source));
  note(fmt::format("Wrote the module of the {} shader to {}", stage, pathText(settings.extract)));
  reply.give(results::Extracted{stage, pathText(settings.extract)}, [] { return ""; });
  return ExitStatus::Done;
}

void warnOfGaps(const ShaderSettings& settings, const frame::ShaderProfile& profile) {
  for (const std::string& warning : profile.warnings) warn(warning);
  for (const frame::StageProfile& stage : profile.stages) {
    const std::string_view name = stageName(stage.code.stage);
    if (!stage.skipped.empty()) {
      warn(fmt::format("the {} shader has no profile: {}", name, stage.skipped));
    } else if (settings.metric == ShaderMetric::Milliseconds && !stage.ms) {
      warn(fmt::format("the {} shader has no time of its own, so its costs are shown in percent", name));
    }
  }
}

ExitStatus profileShader(const ShaderSettings& settings, const Reply& reply) {
  const auto capture = openCapture(settings.file);
  const frame::Model& model = capture->model();
  const frame::Event& event = model.event(settings.event);
  frame::ShaderOptions options = settings.profiling;
  options.useSubgroups = !settings.noSubgroups;
  options.useFloatBlending = !settings.noFloatBlending;
  if (!settings.extract.empty()) return extractShader(settings, model, event, reply);
  const std::optional<frame::Revision> revision = revisionFrom(model, event, settings.replacement, options.stage);

  Replayer replayer(settings.browser, *capture);
  Progress progress;
  frame::RevisionResult change;
  if (revision) change = replayer.backend.measureRevision(model, event, *revision, options.budgetSeconds, progress);
  const frame::Calibration calibration = replayer.backend.calibrate(settings.recalibrate, progress);
  frame::ShaderProfile profile =
      replayer.backend.profileShaders(model, event, revision, calibration, options, progress);
  progress.finish();
  profile.warnings.insert(profile.warnings.begin(), change.warnings.begin(), change.warnings.end());
  warnOfGaps(settings, profile);

  const auto effect = revision ? std::optional(report::editEffect(model, *revision, change)) : std::nullopt;
  reply.give(results::Profiled{effect, report::profileResult(model, profile)}, [&] {
    return (revision ? report::revisionText(model, *revision, change) : "") +
           shaderProfileText(model, profile, settings.view, settings.metric);
  });
  const bool differs =
      std::ranges::any_of(profile.stages, [](const auto& stage) { return !stage.sameOutputs.value_or(true); });
  return differs ? ExitStatus::CheckFailed : ExitStatus::Done;
}

}  // namespace

void shaderCommand(Command& command) {
  auto& settings = command.settings<ShaderSettings>();
  command.summary("Profile the shaders of a draw or dispatch by line, or measure an edit to them")
      .details(
          "Executions are counted exactly. Costs are modelled from them, and the costliest regions are checked by "
          "timing the shader without them.")
      .example("shader app.fscope --event 17", "the costliest lines, and annotated source")
      .example("shader app.fscope --event 17 --by stack --metric ms", "milliseconds by call stack")
      .example("shader app.fscope --event 17 --extract new.wgsl", "save the shader, to edit it")
      .example("shader app.fscope --event 17 --replace new.wgsl", "did the edit help, and is the output the same?");
  command.positional("FILE", settings.file, "A capture");
  command.option("--event", "ID", settings.event, "A draw or dispatch, as `events` numbers them").required();
  command.option("--replace", "NEW", settings.replacement, "Measure this edit against the original, and profile it")
      .namesText = true;
  command.option("--extract", "OUT", settings.extract, "Only save the shader's source");
  addStageOption(command, settings.profiling.stage);
  command.choice("--by", settings.view,
                 {{"summary", ShaderView::Summary},
                  {"source", ShaderView::Source},
                  {"line", ShaderView::Line},
                  {"function", ShaderView::Function},
                  {"stack", ShaderView::Stack},
                  {"block", ShaderView::Block},
                  {"branch", ShaderView::Branch}},
                 "What to list");
  command.choice("--metric", settings.metric,
                 {{"percent", ShaderMetric::Percent}, {"cost", ShaderMetric::Cost}, {"ms", ShaderMetric::Milliseconds}},
                 "Percent of the shader, raw cost, or time in the frame");
  command.option("--checks", "N", settings.profiling.checks, "How many top regions to time the shader without")
      .range(0, 20);
  command.option("--budget", "SECONDS", settings.profiling.budgetSeconds, "How long to time for; 0 only counts")
      .range(0, 3600);
  command.flag("--verify", settings.profiling.verify, "Check that counting leaves the outputs as they were");
  command.flag("--recalibrate", settings.recalibrate, "Measure the adapter's weights again");
  command.flag("--no-subgroups", settings.noSubgroups, "Count no waves");
  command.flag("--no-float-blending", settings.noFloatBlending, "Count fragments with atomics, hidden ones included");
  addBrowserOptions(command, settings.browser);
  command.run([&](const Reply& reply) { return profileShader(settings, reply); });
}

}  // namespace framescope::query
