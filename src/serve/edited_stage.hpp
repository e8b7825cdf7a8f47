#pragma once

#include "measure/shader/revision.hpp"
#include "serve/revision_store.hpp"
#include "serve/workspace.hpp"

namespace framescope::serve {

/// The `event` and `stage` of a question.
struct EditedStage {
  EditedStage(const Workspace& workspace, const Question& question);

  /// Stages that share a module get the edit together.
  measure::Revision revise(const std::string& source) const;

  const frame::Event& event;
  webgpu::Shaders shaders;
  shader::StageCode code;
  RevisionStore store;
};

}  // namespace framescope::serve
