#include "report/events.hpp"

#include "base/json.hpp"
#include "base/terminal.hpp"
#include "cli/shared_options.hpp"
#include "frame/open_capture.hpp"

namespace framescope::cli {
namespace {

struct EventsSettings {
  std::filesystem::path file;
  bool json = false;
};

// Written event by event: a tree of JSON for a million calls would take far more memory than the capture.
void printEventsJson(const frame::OpenCapture& capture) {
  std::string text = fmt::format("{{\"complete\": {}, \"events\": [", capture.complete());
  for (const frame::Event& event : capture.model().events()) {
    Json json = report::eventJson(capture.model(), event);
    if (const capture::Stack& stack = capture.stackOf(event); !stack.empty()) json["stack"] = report::stackJson(stack);
    text += (event.id == 1 ? "\n  " : ",\n  ") + toText(json);
  }
  printOut(text + "\n]}\n");
}

void printEventTree(const frame::Model& model) {
  std::string text;
  std::optional<uint32_t> frame;
  for (const frame::Event& event : model.events()) {
    if (model.frames() > 1 && std::exchange(frame, event.frame) != event.frame)
      text += fmt::format("frame {}\n", event.frame);
    text += fmt::format("{:>5}  {:<8}  {}\n", event.id, nameOf(event.kind), report::eventLine(model, event));
  }
  printOut(text.empty() ? "The capture holds no passes, draws, dispatches or copies.\n" : text);
}

ExitStatus printEvents(const EventsSettings& settings) {
  const frame::OpenCapture capture(settings.file);
  if (!capture.complete()) warn("the capture is incomplete; `framescope info` says why");
  if (settings.json) {
    printEventsJson(capture);
  } else {
    printEventTree(capture.model());
  }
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
