#pragma once

#include "serve/revision_store.hpp"
#include "serve/workspace.hpp"
#include "webgpu/rewrite/shaders.hpp"

namespace framescope::serve {

/// The `event` and `stage` of a question.
struct EditedStage {
  EditedStage(const Workspace& workspace, const Question& question);

  /// Stages that share a module get the edit together.
  frame::Revision revise(const std::string& source) const;

  const frame::Model& model;
  const frame::Event& event;
  webgpu::Shaders shaders;
  shader::StageCode code;
  RevisionStore store;
};

}  // namespace framescope::serve
