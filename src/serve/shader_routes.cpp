// The shader explorer: line profiles, edits, and machine code.
#include "query/machine_code.hpp"
#include "query/pictures.hpp"
#include "report/isa/machine_code.hpp"
#include "serve/workspace.hpp"

namespace framescope::serve {
namespace {

/// Each question has a browser of its own, which ends before anything is timed.
results::MachineCode compiled(const browser::Options& options, const std::string& arch, const query::EditedStage& stage,
                              const std::optional<frame::Revision>& revision) {
  return inOwnBrowser([&] {
    return report::machineCodeResult(
        stage.model, native::MachineCodeSession(options, arch).compile(stage.model, stage.event, revision));
  });
}

std::string keyOfEdit(const query::EditedStage& stage, const std::string& source) {
  return fmt::format("{} {} {}", stage.event.id, stageName(stage.code.stage), hashOf(asBytes(source)).hex());
}

std::shared_ptr<const query::VariantPictures> picturesOfRevision(Workspace& workspace, const Question& question) {
  const query::EditedStage stage = workspace.stageOf(question);
  const std::string source = stage.store.revisions()[question.id("number")];
  if (!stage.store.result(source, stage.event.id)) throw inputError("that revision has not been measured");
  const JobSpec spec{"revised " + keyOfEdit(stage, source), "Drawing the changed frame", 16 << 20};
  return workspace.jobs.ask(question, spec, [stage, source](Gpu& gpu) {
    return query::picturesOfEdit(gpu.backend(), stage.model, stage.revise(source));
  });
}

}  // namespace

void addShaderRoutes(Routes& routes, Workspace& workspace) {
  routes["GET /profile"] = [&](const Question& question) {
    const frame::Event& event = workspace.eventOf(question);
    const JobSpec spec{fmt::format("profile {}", event.id), "Profiling the shaders"};
    return jsonAnswer(*workspace.jobs.ask(
        question, spec, [&model = workspace.model, &event](Gpu& gpu) { return profileOf(gpu, model, event); }));
  };
  routes["GET /revisions"] = [&](const Question& question) {
    return jsonAnswer(workspace.stageOf(question).revisions());
  };
  routes["POST /check"] = [&](const Question& question) {
    return jsonAnswer(results::Diagnostics{workspace.capture->errorsIn(question.body())});
  };
  // The body is the draft and, after a zero byte, the one that the editor last saw.
  routes["POST /draft"] = [&](const Question& question) {
    const std::string& body = question.body();
    const size_t end = body.find('\0');
    workspace.stageOf(question).store.replaceDraft(body.substr(0, end),
                                                   end == std::string::npos ? "" : body.substr(end + 1));
    return jsonTextAnswer("{}");
  };
  // `run` tells one request to measure the same text from the next.
  routes["POST /measure"] = [&](const Question& question) {
    const query::EditedStage stage = workspace.stageOf(question);
    const JobSpec spec{fmt::format("measure {} {}", keyOfEdit(stage, question.body()), question.whole("run")),
                       "Measuring the edit"};
    return jsonAnswer(*workspace.jobs.ask(
        question, spec, [stage, source = question.body()](Gpu& gpu) { return stage.measure(gpu, source); }));
  };
  routes["GET /revised"] = [&](const Question& question) {
    return jsonAnswer(picturesOfRevision(workspace, question)->change);
  };
  routes["GET /revised.png"] = [&](const Question& question) {
    const auto pictures = picturesOfRevision(workspace, question);
    return bytesAnswer(question.has("baseline") ? pictures->baselinePng : pictures->variantPng, "image/png");
  };
  routes["GET /chips"] = [&](const Question& question) {
    return jsonAnswer(
        *workspace.jobs.ask(question, {"chips", "Looking for drivers"}, [](Gpu&) { return query::usableChips(); }));
  };
  routes["POST /isa"] = [&](const Question& question) {
    const query::EditedStage stage = workspace.stageOf(question);
    const std::string &source = question.body(), arch = question.text("arch");
    const auto revision = source.empty() ? std::nullopt : std::optional(stage.revise(source));
    // All of an event's own stages are compiled together.
    const JobSpec spec{
        fmt::format("isa {} {}", arch, revision ? keyOfEdit(stage, source) : std::to_string(stage.event.id)),
        "Compiling to machine code"};
    return jsonAnswer(*workspace.jobs.ask(
        question, spec, [arch, stage, revision](Gpu& gpu) { return compiled(gpu.options(), arch, stage, revision); }));
  };
}

}  // namespace framescope::serve
