// Meshes, traces, and the frame graph.
#include "query/debugging.hpp"
#include "query/mesh.hpp"
#include "report/debugging.hpp"
#include "serve/workspace.hpp"

namespace framescope::serve {
namespace {

std::shared_ptr<const query::ExpressionPicture> expressionOf(Workspace& workspace, const Question& question) {
  const frame::Event& draw = workspace.eventOf(question);
  const uint32_t line = question.id("line");
  const std::string expression = question.text("expression");
  const JobSpec spec{fmt::format("show {} {} {}", draw.id, line, expression), "Drawing the expression", 8 << 20};
  return workspace.jobs.ask(question, spec, [&model = workspace.model, &draw, line, expression](Gpu& gpu) {
    return query::ExpressionPicture(gpu.backend(), model, draw, line, expression);
  });
}

}  // namespace

void addDebugRoutes(Routes& routes, Workspace& workspace) {
  routes["GET /mesh"] = [&](const Question& question) {
    const frame::Event& draw = workspace.eventOf(question);
    const JobSpec spec{fmt::format("mesh {}", draw.id), "Running the vertex shader", 16 << 20};
    const auto inspected = workspace.jobs.ask(question, spec, [&model = workspace.model, &draw](Gpu& gpu) {
      return query::InspectedDraw(gpu.backend(), model, draw);
    });
    return jsonAnswer(inspected->page(question.whole("first"), question.whole("count")));
  };
  routes["GET /hidden-draws"] = [&](const Question& question) {
    return jsonAnswer(
        *workspace.jobs.ask(question, {"hidden draws", "Testing each draw"}, [&model = workspace.model](Gpu& gpu) {
          Progress progress;
          return query::hiddenDraws(gpu.backend(), model, progress);
        }));
  };
  routes["GET /trace"] = [&](const Question& question) {
    const frame::Event& event = workspace.eventOf(question);
    const frame::Invocation invocation{workspace.stageOf(question).code.stage,
                                       {question.id("x"), question.id("y"), question.id("z")}};
    const uint32_t first = question.id("first");
    const JobSpec spec{
        fmt::format("trace {} {} {} {}", event.id, question.text("stage"), fmt::join(invocation.at, " "), first),
        "Tracing the shader", 1 << 20};
    return jsonAnswer(
        *workspace.jobs.ask(question, spec, [&model = workspace.model, &event, invocation, first](Gpu& gpu) {
          return query::traceOf(gpu.backend(), model, event, invocation, first);
        }));
  };
  routes["GET /expression"] = [&](const Question& question) {
    return jsonAnswer(expressionOf(workspace, question)->summary);
  };
  routes["GET /expression.png"] = [&](const Question& question) {
    return bytesAnswer(encodePng(expressionOf(workspace, question)->picture), "image/png");
  };
  routes["GET /graph"] = [&](const Question&) {
    return jsonAnswer(report::frameGraph(workspace.model, workspace.uses));
  };
}

}  // namespace framescope::serve
