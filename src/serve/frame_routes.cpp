// What the calls alone say of events and resources.
#include "base/json.hpp"
#include "report/event_state.hpp"
#include "report/resources.hpp"
#include "serve/workspace.hpp"

namespace framescope::serve {

void addFrameRoutes(Routes& routes, Workspace& workspace) {
  const auto shaders = std::make_shared<webgpu::ShaderUses>(workspace.model);
  routes["GET /state"] = [&workspace, shaders](const Question& question) {
    return jsonAnswer(report::eventStateJson(workspace.capture, *shaders, workspace.eventOf(question)));
  };
  routes["GET /sources"] = [&workspace](const Question& question) {
    return jsonAnswer(report::shaderSourcesJson(workspace.model, workspace.eventOf(question)));
  };
  routes["GET /resources"] = [&workspace](const Question&) {
    return jsonAnswer(report::resourcesJson(workspace.model, workspace.uses));
  };
  routes["GET /uses"] = [&workspace](const Question& question) {
    constexpr size_t kMostListedUses = 500;
    return jsonAnswer(report::resourceUsesJson(workspace.uses, ObjectId{question.id("resource")}, kMostListedUses));
  };
}

}  // namespace framescope::serve
