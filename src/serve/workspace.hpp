#pragma once

#include "query/shader_explorer.hpp"
#include "serve/job_queue.hpp"

namespace framescope::serve {

using frame::Moment;

/// What routes answer from. They run one at a time, and hand all that is slow or reads a blob to `jobs`.
struct Workspace {
  Workspace(const std::filesystem::path& path, const browser::Options& options)
      : file(path), capture(query::openCapture(path)), jobs(options, *capture) {}

  /// The question's `event`, which must exist.
  const frame::Event& eventOf(const Question& question) const { return model.event(question.id("event")); }

  /// The question's `event` and `stage`.
  query::EditedStage stageOf(const Question& question) const {
    const shader::StageCode code = query::stageOf(model, eventOf(question), question.text("stage"));
    return {model, eventOf(question), code, {file, code.source, capture->language()}};
  }

  /// Equal for moments at which the resource holds the same.
  std::string versionOf(ObjectId resource, Moment moment) const {
    return fmt::format("{}@{}", numberOf(resource), uses.settledAt(resource, moment.calls(model)));
  }

  std::filesystem::path file;
  std::unique_ptr<const frame::OpenCapture> capture;
  const frame::Model& model = capture->model();
  frame::ResourceUses uses = capture->resourceUses();
  JobQueue jobs;
};

/// By method and path, such as "GET /state". `Routes` in api/results says what each answers. A job may outlive its
/// route, so it must not refer to the route's data.
using Routes = std::map<std::string, std::function<Answer(const Question&)>>;

void addFrameRoutes(Routes& routes, Workspace& workspace);
void addMeasurementRoutes(Routes& routes, Workspace& workspace);
void addPictureRoutes(Routes& routes, Workspace& workspace);
void addBufferRoutes(Routes& routes, Workspace& workspace);
void addDebugRoutes(Routes& routes, Workspace& workspace);
void addOptimizeRoutes(Routes& routes, Workspace& workspace);
void addShaderRoutes(Routes& routes, Workspace& workspace);

}  // namespace framescope::serve
