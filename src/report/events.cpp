#include "report/events.hpp"

#include <utility>

#include <fmt/format.h>

#include "base/terminal.hpp"
#include "frame/sources.hpp"

namespace framescope::report {

results::GpuEvent eventResult(const frame::Model& model, const frame::Event& event) {
  const capture::Subject* subject = model.subjectOf(event);
  return {.id = event.id,
          .kind = std::string(nameOf(event.kind)),
          .path = model.pathOf(event),
          .parent = event.parent,
          .frame = event.frame,
          .name = model.nameOf(event),
          .call = std::string(nameOf(model.call(event).op)),
          .label = event.isScope() ? std::optional<std::string>(model.labelOf(event)) : std::nullopt,
          .detail = model.detailOf(event),
          .pipeline = std::string(model.label(model.pipeline(event))),
          .source = frame::sourceOf(model.placeOf(event)),
          .object = subject ? subject->objectName() : "",
          .material = subject ? subject->materialName() : "",
          .role = subject ? subject->role : ""};
}

std::string eventLine(const frame::Model& model, const frame::Event& event) {
  std::string line;
  for (EventId parent = event.parent; parent; parent = model.event(parent).parent) line += "  ";
  const std::string name = printable(model.nameOf(event)), detail = printable(model.detailOf(event));
  line += event.isScope() ? styled(name, Style::Bold) : name;
  return detail.empty() ? line : line + "  " + styled(detail, Style::Dim);
}

std::string eventsJsonText(const frame::OpenCapture& capture) {
  std::string text = fmt::format("{{\"complete\": {}, \"events\": [", capture.complete());
  for (const frame::Event& event : capture.model().events()) {
    const results::ListedEvent listed{eventResult(capture.model(), event), capture.stackOf(event)};
    text += (event.id == 1 ? "\n  " : ",\n  ") + jsonText(listed);
  }
  return text + "\n]}\n";
}

std::string eventTree(const frame::Model& model) {
  std::string text;
  std::optional<uint32_t> frame;
  for (const frame::Event& event : model.events()) {
    if (model.frames() > 1 && std::exchange(frame, event.frame) != event.frame)
      text += fmt::format("frame {}\n", event.frame);
    const auto source = frame::sourceOf(model.placeOf(event));
    text += fmt::format("{:>5}  {:<8}  {}{}\n", event.id, nameOf(event.kind), eventLine(model, event),
                        source ? "  " + printable(frame::fileAndLine(*source)) : "");
  }
  return text.empty() ? "The capture holds no passes, draws, dispatches or copies.\n" : text;
}

}  // namespace framescope::report
