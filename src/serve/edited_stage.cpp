#include "serve/edited_stage.hpp"

#include <algorithm>

namespace framescope::serve {
namespace {

shader::StageCode stageNamed(const webgpu::Shaders& shaders, const std::string& name) {
  for (const shader::StageCode& code : shaders.stages) {
    if (stageName(code.stage) == name) return code;
  }
  throw inputError("this event has no {} shader", name);
}

}  // namespace

EditedStage::EditedStage(const Workspace& workspace, const Question& question)
    : model(workspace.model),
      event(workspace.eventOf(question)),
      shaders(webgpu::shadersOf(workspace.model, event)),
      code(stageNamed(shaders, question.text("stage"))),
      store(workspace.file, code.source) {}

frame::Revision EditedStage::revise(const std::string& source) const {
  const bool shared = std::ranges::all_of(shaders.stages, [&](const auto& each) { return each.source == code.source; });
  // The stage on screen must be among those replaced, which revising it alone insists on.
  frame::Revision revision = model.revise(event, source, "the edit", code.stage);
  return shared ? model.revise(event, source, "the edit", std::nullopt) : revision;
}

}  // namespace framescope::serve
