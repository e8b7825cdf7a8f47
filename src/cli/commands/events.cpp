#include "report/events.hpp"

#include "base/terminal.hpp"
#include "cli/shared_options.hpp"

namespace framescope::cli {
namespace {

struct EventsSettings {
  std::filesystem::path file;
  bool json = false;
};

ExitStatus printEvents(const EventsSettings& settings) {
  const webgpu::OpenCapture capture(settings.file);
  if (!capture.complete()) warn("the capture is incomplete; `framescope info` says why");
  printOut(settings.json ? report::eventsJsonText(capture) : report::eventTree(capture.model()));
  return ExitStatus::Done;
}

}  // namespace

void eventsCommand(Command& command) {
  auto& settings = command.settings<EventsSettings>();
  command.summary("List a capture's passes, debug groups, draws, dispatches and copies")
      .example("events app.fscope", "see the event tree, with the ids that other commands take");
  command.positional("FILE", settings.file, "A capture");
  addJsonFlag(command, settings.json);
  command.run([&] { return printEvents(settings); });
}

}  // namespace framescope::cli
