#pragma once

#include "query/gpu.hpp"
#include "query/revision_store.hpp"

// Line profiles, and edits that are measured and kept.
namespace framescope::query {

/// The page's own shader of that stage. Throws Error(BadInput) if the event has none.
shader::StageCode stageOf(const frame::Model& model, const frame::Event& event, std::string_view stage);

/// With the edit in that file, or nothing for an empty path.
std::optional<frame::Revision> revisionFrom(const frame::Model& model, const frame::Event& event,
                                            const std::filesystem::path& path, std::optional<shader::Stage> stage);

/// A quick one, of the event's own shaders or of a revision.
results::ShaderProfile profileOf(Gpu& gpu, const frame::Model& model, const frame::Event& event,
                                 const std::optional<frame::Revision>& revision = {});

/// One stage of one event, with the edits that are kept beside its capture.
struct EditedStage {
  /// Stages that share a module get the edit together.
  frame::Revision revise(const std::string& source) const;
  results::Revisions revisions() const;
  /// Also saves the edit and its result.
  results::Measurement measure(Gpu& gpu, const std::string& source) const;

  const frame::Model& model;
  const frame::Event& event;
  shader::StageCode code;
  RevisionStore store;
};

}  // namespace framescope::query
