// The shader explorer: line profiles, and edits that are checked, measured and kept.

#include "base/files.hpp"
#include "base/json.hpp"
#include "report/shader/profile_json.hpp"
#include "serve/edited_stage.hpp"

namespace framescope::serve {
namespace {

constexpr double kRevisionSeconds = 3;
constexpr frame::ShaderOptions kExplorerProfiling = frame::quickProfile(1);

Json profileOf(Gpu& gpu, const webgpu::Model& model, const frame::Event& event,
               const std::optional<frame::Revision>& revision) {
  const frame::Calibration& calibration = gpu.calibration();
  Progress progress;
  return report::shaderProfileJson(
      model, gpu.backend().profileShaders(model, event, revision, calibration, kExplorerProfiling, progress));
}

Json revisionsJson(const EditedStage& stage) {
  Json json{{"folder", pathText(stage.store.folder())}, {"revisions", Json::array()}};
  if (const auto draft = stage.store.draft()) json["draft"] = *draft;
  for (const auto& [number, source] : stage.store.revisions()) {
    Json& entry = json["revisions"].emplace_back(Json{{"number", number}, {"source", source}});
    Json result = Json::parse(stage.store.result(source, stage.event.id).value_or(""), nullptr, false);
    if (result.is_object()) entry["result"] = std::move(result);
  }
  return json;
}

Json measureEdit(Gpu& gpu, const webgpu::Model& model, const EditedStage& stage, const std::string& source) {
  const frame::Revision revision = stage.revise(source);
  Progress progress;
  const frame::RevisionResult change =
      gpu.backend().measureRevision(model, stage.event, revision, kRevisionSeconds, progress);
  Json result = report::revisionJson(model, revision, change);
  result["warnings"] = change.warnings;
  result["profile"] = profileOf(gpu, model, stage.event, revision);
  Json json{{"source", source}, {"result", result}};
  try {
    json["number"] = stage.store.add(source);
    stage.store.setResult(source, stage.event.id, toText(result));
  } catch (const Error& error) {
    json["unsaved"] = error.what();
  }
  return json;
}

Json diagnosticsJson(const std::string& source) {
  const wgsl::Module module(source);
  const shader::LineIndex lines(source);
  Json list = Json::array();
  for (const shader::Diagnostic& diagnostic : module.diagnostics()) {
    const shader::Position at = lines.position(diagnostic.range.begin);
    list.push_back({{"line", at.line}, {"column", at.column}, {"message", diagnostic.message}});
  }
  return {{"diagnostics", std::move(list)}};
}

}  // namespace

void addShaderRoutes(Routes& routes, Workspace& workspace) {
  routes["GET /profile"] = [&workspace](const Question& question) {
    const frame::Event& event = workspace.eventOf(question);
    const JobSpec spec{fmt::format("profile {}", event.id), "Profiling the shaders"};
    return jsonAnswer(*workspace.jobs.ask(question, spec, [&model = workspace.model, &event](Gpu& gpu) {
      return profileOf(gpu, model, event, std::nullopt);
    }));
  };
  routes["GET /revisions"] = [&workspace](const Question& question) {
    return jsonAnswer(revisionsJson({workspace, question}));
  };
  routes["POST /check"] = [](const Question& question) { return jsonAnswer(diagnosticsJson(question.body())); };
  routes["POST /draft"] = [&workspace](const Question& question) {
    EditedStage(workspace, question).store.setDraft(question.body());
    return jsonAnswer(Json::object());
  };
  // `run` tells one request to measure the same text from the next.
  routes["POST /measure"] = [&workspace](const Question& question) {
    const EditedStage stage(workspace, question);
    const JobSpec spec{fmt::format("measure {} {} {} {}", stage.event.id, stageName(stage.code.stage),
                                   hashOf(asBytes(question.body())).hex(), question.whole("run")),
                       "Measuring the edit"};
    return jsonAnswer(
        *workspace.jobs.ask(question, spec, [&model = workspace.model, stage, source = question.body()](Gpu& gpu) {
          return measureEdit(gpu, model, stage, source);
        }));
  };
}

}  // namespace framescope::serve
