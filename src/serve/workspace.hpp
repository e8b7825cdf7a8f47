#pragma once

#include "serve/job_queue.hpp"
#include "webgpu/model/resource_uses.hpp"

namespace framescope::serve {

using frame::Moment;

/// What routes answer from. They run one at a time, and hand all that is slow or reads a blob to `jobs`.
struct Workspace {
  Workspace(const std::filesystem::path& path, const browser::Options& options)
      : file(path), capture(path), model(capture.model()), uses(model), jobs(options, capture) {}

  /// The question's `event`, which must exist.
  const frame::Event& eventOf(const Question& question) const { return model.event(question.id("event")); }
  /// Equal for moments at which the resource holds the same.
  std::string versionOf(ObjectId resource, Moment moment) const {
    return fmt::format("{}@{}", numberOf(resource), uses.settledAt(resource, moment.calls(model)));
  }

  std::filesystem::path file;
  webgpu::OpenCapture capture;
  const webgpu::Model& model;
  webgpu::ResourceUses uses;
  JobQueue jobs;
};

/// By method and path, such as "GET /state". A job may outlive its route, so it must not refer to the route's data.
using Routes = std::map<std::string, std::function<Answer(const Question&)>>;

void addFrameRoutes(Routes& routes, Workspace& workspace);
void addMeasurementRoutes(Routes& routes, Workspace& workspace);
void addVariantRoutes(Routes& routes, Workspace& workspace);
void addTextureRoutes(Routes& routes, Workspace& workspace);
void addBufferRoutes(Routes& routes, Workspace& workspace);
void addShaderRoutes(Routes& routes, Workspace& workspace);
void addIsaRoutes(Routes& routes, Workspace& workspace);

}  // namespace framescope::serve
