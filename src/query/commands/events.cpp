#include "report/events.hpp"

#include "base/terminal.hpp"
#include "query/apis.hpp"
#include "query/command.hpp"

namespace framescope::query {

void eventsCommand(Command& command) {
  auto& file = command.settings<std::filesystem::path>();
  command.summary("List a capture's passes, debug groups, draws, dispatches and copies")
      .example("events app.fscope", "see the event tree, with the ids that other commands take");
  command.positional("FILE", file, "A capture");
  command.run([&](const Reply& reply) {
    const auto capture = openCapture(file);
    if (!capture->complete()) warn("the capture is incomplete; `framescope info` says why");
    reply.write(reply.json ? report::eventsJsonText(*capture) : report::eventTree(capture->model()));
    return ExitStatus::Done;
  });
}

}  // namespace framescope::query
