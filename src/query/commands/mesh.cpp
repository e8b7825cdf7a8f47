#include "query/mesh.hpp"

#include "query/options.hpp"
#include "query/replaying.hpp"
#include "report/debugging.hpp"

namespace framescope::query {
namespace {

struct MeshSettings {
  std::filesystem::path file;
  std::optional<uint32_t> event;
  uint32_t first = 0;
  uint32_t count = 6;
  browser::Options browser;
};

}  // namespace

void meshCommand(Command& command) {
  auto& settings = command.settings<MeshSettings>();
  command.summary("Show a draw's vertices, and why it shows nothing")
      .details(
          "Gives each vertex before and after the vertex shader. If the draw changes no pixel, it says what stops it.")
      .example("mesh app.fscope --event 17", "find out why a mesh does not appear");
  command.positional("FILE", settings.file, "A capture");
  command.option("--event", "ID", settings.event, "The draw, as `events` lists it");
  command.option("--from", "N", settings.first, "The first vertex to list with all its attributes");
  command.option("--count", "N", settings.count, "How many to list");
  addBrowserOptions(command, settings.browser);
  command.run([&](const Reply& reply) {
    if (!settings.event) throw inputError("say which draw with --event. `framescope events` lists them");
    const auto capture = openCapture(settings.file);
    const frame::Event& draw = capture->model().event(*settings.event);
    checkIsDraw(draw);
    const Replayer replayer(settings.browser, *capture);
    const auto held = replayer.backend.hold(capture->model());
    const results::DrawnMesh mesh =
        InspectedDraw(replayer.backend, capture->model(), draw).page(settings.first, settings.count);
    reply.give(mesh, [&] { return report::meshText(mesh); });
    return ExitStatus::Done;
  });
}

}  // namespace framescope::query
