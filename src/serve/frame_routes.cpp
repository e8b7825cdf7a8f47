// What the calls alone say of events and resources.
#include "report/resources.hpp"
#include "serve/workspace.hpp"

namespace framescope::serve {

void addFrameRoutes(Routes& routes, Workspace& workspace) {
  routes["GET /state"] = [&](const Question& question) {
    return jsonAnswer(workspace.capture->stateAt(workspace.eventOf(question)));
  };
  routes["GET /sources"] = [&](const Question& question) {
    return jsonAnswer(report::sourcesResult(workspace.model, workspace.eventOf(question)));
  };
  routes["GET /resources"] = [&](const Question&) {
    return jsonAnswer(report::resourcesResult(*workspace.capture, workspace.uses));
  };
  routes["GET /uses"] = [&](const Question& question) {
    constexpr size_t kMostListedUses = 500;
    return jsonAnswer(report::usesResult(workspace.uses, ObjectId{question.id("resource")}, kMostListedUses));
  };
}

}  // namespace framescope::serve
