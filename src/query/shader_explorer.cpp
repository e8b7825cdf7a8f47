#include "query/shader_explorer.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/json.hpp"
#include "report/shader/profile_result.hpp"
#include "shader/source.hpp"

namespace framescope::query {

shader::StageCode stageOf(const frame::Model& model, const frame::Event& event, std::string_view stage) {
  for (shader::StageCode& code : model.stagesOf(event)) {
    if (stageName(code.stage) == stage) return std::move(code);
  }
  throw inputError("this event has no {} shader", stage);
}

std::optional<frame::Revision> revisionFrom(const frame::Model& model, const frame::Event& event,
                                            const std::filesystem::path& path, std::optional<shader::Stage> stage) {
  // An event or stage that has no shader fails here, before a browser starts.
  stageOf(model, event, stageName(stage.value_or(model.stagesOf(event).at(0).stage)));
  if (path.empty()) return std::nullopt;
  return model.revise(event, readTextFile(path, shader::kMaxSourceSize), pathText(path), stage);
}

results::ShaderProfile profileOf(Gpu& gpu, const frame::Model& model, const frame::Event& event,
                                 const std::optional<frame::Revision>& revision) {
  const frame::Calibration& calibration = gpu.calibration();
  Progress progress;
  return report::profileResult(
      model, gpu.backend().profileShaders(model, event, revision, calibration, frame::quickProfile(1), progress));
}

frame::Revision EditedStage::revise(const std::string& source) const {
  const bool shared =
      std::ranges::all_of(model.stagesOf(event), [&](const auto& each) { return each.source == code.source; });
  // The stage on screen must be among those replaced, which revising it alone insists on.
  frame::Revision revision = model.revise(event, source, "the edit", code.stage);
  return shared ? model.revise(event, source, "the edit", std::nullopt) : revision;
}

results::Revisions EditedStage::revisions() const {
  results::Revisions kept{pathText(store.folder()), store.draft()};
  for (const auto& [number, source] : store.revisions()) {
    const Json saved = Json::parse(store.result(source, event.id).value_or(""), nullptr, false);
    kept.revisions.push_back({number, source, saved.is_object() ? results::raw(saved) : nullptr});
  }
  return kept;
}

results::Measurement EditedStage::measure(Gpu& gpu, const std::string& source) const {
  constexpr double kRevisionSeconds = 3;
  const frame::Revision revision = revise(source);
  Progress progress;
  const frame::RevisionResult change =
      gpu.backend().measureRevision(model, event, revision, kRevisionSeconds, progress);
  results::Measurement measured{
      .source = source,
      .result = {report::editEffect(model, revision, change), change.warnings, profileOf(gpu, model, event, revision)}};
  try {
    measured.number = store.add(source);
    store.setResult(source, event.id, jsonText(measured.result));
  } catch (const Error& error) {
    measured.unsaved = error.what();
  }
  return measured;
}

}  // namespace framescope::query
